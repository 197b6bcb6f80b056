<?xml version="1.0" encoding="UTF-8"?>
<!--
  The utility model: what to do when the user has spoken.

  The robot takes the action with the highest expected utility, or does nothing if none is above
  zero. Every action is charged the cost of being wrong, and gets it back, with a gain, where it fits
  the instruction i_u. Only costs are learned. The gains decide a turn that leaves no doubt, so no
  learning can make the robot disobey a typed command.
-->
<model trigger="i_u">
  <rule id="costs">
    <case>
      <effect util="-theta_wrong_move">
        <set var="a_m" value="Do(Move(*))"/>
        <set var="a_m" value="Do(PickUp(AtFeet))"/>
      </effect>
      <effect util="-theta_wrong_pick_up"><set var="a_m" value="Do(PickUp(*Obj))"/></effect>
      <effect util="-theta_wrong_release"><set var="a_m" value="Do(Release)"/></effect>
      <effect util="-40"><set var="a_m" value="Do((Bring|GoTo)(*))"/></effect>
      <effect util="-2"><set var="a_m" value="Confirm(*)"/></effect>
      <effect util="-theta_wrong_repeat"><set var="a_m" value="AskRepeat"/></effect>
      <effect util="-theta_wrong_answer">
        <set var="a_m" value="Describe(*)"/>
        <set var="a_m" value="Say(Confirm)"/>
        <set var="a_m" value="Say(Disconfirm)"/>
      </effect>
      <effect util="-theta_wrong_courtesy">
        <set var="a_m" value="Say(Greet)"/>
        <set var="a_m" value="Say(Goodbye)"/>
      </effect>
      <effect util="-theta_wrong_excuse">
        <set var="a_m" value="Say(DoNotCarryObject)"/>
        <set var="a_m" value="Say(AlreadyCarryObject)"/>
        <set var="a_m" value="Say(DoNotSeeObject)"/>
        <set var="a_m" value="Say(CannotResolve)"/>
        <set var="a_m" value="Hint(*)"/>
      </effect>
    </case>
  </rule>

  <!-- Someone who says no to a moving robot, or steers it, does not like where it is going. -->
  <rule id="stop">
    <case>
      <condition><if var="a_u" value="Stop"/></condition>
      <effect util="40"><set var="a_m" value="Do(Stop)"/></effect>
    </case>
    <case>
      <condition>
        <if var="a_u" value="Disconfirm"/>
        <if var="motion" value="true"/>
      </condition>
      <effect util="3"><set var="a_m" value="Do(Stop)"/></effect>
    </case>
    <case>
      <condition>
        <or><if var="a_u" value="Move(*)"/><if var="a_u" value="RepeatLast"/></or>
        <if var="motion" value="true"/>
      </condition>
      <effect util="9"><set var="a_m" value="Do(Stop)"/></effect>
    </case>
    <case>
      <effect util="-theta_wrong_stop"><set var="a_m" value="Do(Stop)"/></effect>
    </case>
  </rule>

  <rule id="physical_request">
    <case>
      <condition operator="or">
        <if var="i_u" value="Move(*)"/>
        <if var="i_u" value="PickUp(AtFeet)"/>
      </condition>
      <effect util="10+theta_wrong_move"><set var="a_m" value="Do({i_u})"/></effect>
      <effect util="6"><set var="a_m" value="Confirm({i_u})"/></effect>
    </case>
    <case>
      <condition><if var="i_u" value="PickUp(*)"/></condition>
      <effect util="10+theta_wrong_pick_up"><set var="a_m" value="Do({i_u})"/></effect>
      <effect util="7"><set var="a_m" value="Confirm({i_u})"/></effect>
    </case>
    <case>
      <condition><if var="i_u" value="Release"/></condition>
      <effect util="10+theta_wrong_release"><set var="a_m" value="Do({i_u})"/></effect>
      <effect util="7"><set var="a_m" value="Confirm({i_u})"/></effect>
    </case>
  </rule>

  <!-- The robot tries for an object that it sees with a probability of a third or more. -->
  <rule id="excuses">
    <case>
      <condition>
        <if var="i_u" value="Release"/>
        <if var="carried" value="[]"/>
      </condition>
      <effect util="5+theta_wrong_excuse"><set var="a_m" value="Say(DoNotCarryObject)"/></effect>
      <effect util="-10">
        <set var="a_m" value="Do({i_u})"/>
        <set var="a_m" value="Confirm({i_u})"/>
      </effect>
    </case>
    <case>
      <condition>
        <if var="i_u" value="PickUp(*)"/>
        <if var="carried" relation="!=" value="[]"/>
      </condition>
      <effect util="5+theta_wrong_excuse"><set var="a_m" value="Say(AlreadyCarryObject)"/></effect>
      <effect util="-10">
        <set var="a_m" value="Do({i_u})"/>
        <set var="a_m" value="Confirm({i_u})"/>
      </effect>
    </case>
    <case>
      <condition>
        <if var="i_u" value="PickUp({Colour}Obj)"/>
        <if var="perceived" relation="!contains" value="{Colour}Obj"/>
      </condition>
      <effect util="5+theta_wrong_excuse"><set var="a_m" value="Say(DoNotSeeObject)"/></effect>
      <effect util="-10">
        <set var="a_m" value="Do({i_u})"/>
        <set var="a_m" value="Confirm({i_u})"/>
      </effect>
    </case>
    <case>
      <condition><if var="i_u" value="PickUp(*Obj)"/></condition>
      <effect util="theta_wrong_excuse"><set var="a_m" value="Say(DoNotSeeObject)"/></effect>
    </case>
  </rule>

  <rule id="replies">
    <case>
      <condition><if var="i_u" value="Greeting"/></condition>
      <effect util="5+theta_wrong_courtesy"><set var="a_m" value="Say(Greet)"/></effect>
    </case>
    <case>
      <condition><if var="i_u" value="Closing"/></condition>
      <effect util="5+theta_wrong_courtesy"><set var="a_m" value="Say(Goodbye)"/></effect>
    </case>
    <case>
      <condition><if var="i_u" value="WhatDoYouSee"/></condition>
      <effect util="4+theta_wrong_answer"><set var="a_m" value="Describe(*)"/></effect>
    </case>
    <case>
      <condition>
        <if var="i_u" value="DoYouSee({X})"/>
        <if var="perceived" relation="contains" value="{X}"/>
      </condition>
      <effect util="5+theta_wrong_answer"><set var="a_m" value="Say(Confirm)"/></effect>
      <effect util="2+theta_wrong_answer"><set var="a_m" value="Say(Disconfirm)"/></effect>
    </case>
    <case>
      <condition><if var="i_u" value="DoYouSee(*)"/></condition>
      <effect util="2+theta_wrong_answer"><set var="a_m" value="Say(Confirm)"/></effect>
      <effect util="5+theta_wrong_answer"><set var="a_m" value="Say(Disconfirm)"/></effect>
    </case>
  </rule>

  <rule id="true_description">
    <case>
      <condition><if var="perceived" value="[BlueObj, RedObj]"/></condition>
      <effect util="1"><set var="a_m" value="Describe([BlueObj, RedObj])"/></effect>
    </case>
    <case>
      <condition><if var="perceived" value="[RedObj]"/></condition>
      <effect util="1"><set var="a_m" value="Describe([RedObj])"/></effect>
    </case>
    <case>
      <condition><if var="perceived" value="[BlueObj]"/></condition>
      <effect util="1"><set var="a_m" value="Describe([BlueObj])"/></effect>
    </case>
    <case>
      <effect util="1"><set var="a_m" value="Describe([])"/></effect>
    </case>
  </rule>

  <rule id="ambiguous_it">
    <case>
      <condition>
        <if var="perceived" value="[BlueObj, RedObj]"/>
        <or>
          <if var="a_u" value="DoYouSee(Other)"/>
          <and>
            <if var="a_u" value="PickUp(Other)"/>
            <if var="carried" value="[]"/>
          </and>
        </or>
      </condition>
      <effect util="6+theta_wrong_excuse"><set var="a_m" value="Say(CannotResolve)"/></effect>
    </case>
  </rule>

  <!-- Asking to repeat is the last resort for anything that sounded like a request. After "no",
       the runner-up is worth a question but not yet a move. -->
  <rule id="clarification">
    <case>
      <condition><if var="a_u" value="Disconfirm"/></condition>
      <effect util="-10">
        <set var="a_m" value="Do(Move(*))"/>
        <set var="a_m" value="Do((PickUp|Bring|GoTo)(*))"/>
        <set var="a_m" value="Do(Release)"/>
      </effect>
    </case>
    <case>
      <condition><if var="a_u" value="Other"/></condition>
      <effect util="2+theta_wrong_repeat"><set var="a_m" value="AskRepeat"/></effect>
    </case>
    <case>
      <condition>
        <if var="a_u" relation="!=" value="None"/>
        <if var="a_u" relation="!in" value="[Confirm, Grounding, Stop]"/>
      </condition>
      <effect util="0.1+theta_wrong_repeat"><set var="a_m" value="AskRepeat"/></effect>
    </case>
  </rule>

  <!-- A question is cheap when someone has surely spoken, and a nuisance after mere noise.
       Before the first movement it is always cheap: the user cannot yet know that they are heard. -->
  <rule id="questions_about_noise">
    <case>
      <condition>
        <if var="a_u" value="None"/>
        <if var="last_move" relation="!=" value="None"/>
      </condition>
      <effect util="-theta_noise_confirm_move">
        <set var="a_m" value="Confirm(Move(*))"/>
        <set var="a_m" value="Confirm(PickUp(AtFeet))"/>
      </effect>
      <effect util="-theta_noise_confirm_object">
        <set var="a_m" value="Confirm(PickUp(*Obj))"/>
        <set var="a_m" value="Confirm((Release|Bring(*)|GoTo(*)))"/>
      </effect>
    </case>
  </rule>

  <rule id="no_questions_while_moving">
    <case>
      <condition><if var="motion" value="true"/></condition>
      <effect util="-theta_ask_moving">
        <set var="a_m" value="Confirm(*)"/>
        <set var="a_m" value="AskRepeat"/>
      </effect>
    </case>
  </rule>
</model>
