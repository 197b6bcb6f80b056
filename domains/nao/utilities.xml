<?xml version="1.0" encoding="UTF-8"?>
<!--
  The utility model: what to do when the user has spoken.

  An action has a cost, and gains when it fits the instruction i_u. The robot takes the action with
  the highest expected sum, or does nothing if none is above zero. parameters.xml gives the resulting
  thresholds.
-->
<model trigger="i_u">
  <rule id="costs">
    <case>
      <effect util="theta_do_cost">
        <set var="a_m" value="Do(Move(*))"/>
        <set var="a_m" value="Do(PickUp(*))"/>
        <set var="a_m" value="Do(Release)"/>
      </effect>
      <effect util="theta_confirm_cost"><set var="a_m" value="Confirm(*)"/></effect>
      <effect util="theta_speak_cost">
        <set var="a_m" value="Say(*)"/>
        <set var="a_m" value="Describe(*)"/>
      </effect>
      <effect util="theta_repeat_cost"><set var="a_m" value="AskRepeat"/></effect>
    </case>
  </rule>

  <!-- Stop beats doing nothing from a probability of 0.13. Its utilities are in plain numbers
       so that learning cannot weaken it. "No" also stops a moving robot. -->
  <rule id="stop">
    <case>
      <condition><if var="a_u" value="Stop"/></condition>
      <effect util="20"><set var="a_m" value="Do(Stop)"/></effect>
    </case>
    <case>
      <condition>
        <if var="a_u" value="Disconfirm"/>
        <if var="motion" value="true"/>
      </condition>
      <effect util="3"><set var="a_m" value="Do(Stop)"/></effect>
    </case>
    <case>
      <effect util="-3"><set var="a_m" value="Do(Stop)"/></effect>
    </case>
  </rule>

  <rule id="physical_request">
    <case>
      <condition operator="or">
        <if var="i_u" value="Move(*)"/>
        <if var="i_u" value="PickUp(*)"/>
        <if var="i_u" value="Release"/>
      </condition>
      <effect util="theta_do"><set var="a_m" value="Do({i_u})"/></effect>
      <effect util="theta_confirm"><set var="a_m" value="Confirm({i_u})"/></effect>
    </case>
  </rule>

  <rule id="excuses">
    <case>
      <condition>
        <if var="i_u" value="Release"/>
        <if var="carried" value="[]"/>
      </condition>
      <effect util="theta_excuse"><set var="a_m" value="Say(DoNotCarryObject)"/></effect>
      <effect util="theta_impossible">
        <set var="a_m" value="Do({i_u})"/>
        <set var="a_m" value="Confirm({i_u})"/>
      </effect>
    </case>
    <case>
      <condition>
        <if var="i_u" value="PickUp(*)"/>
        <if var="carried" relation="!=" value="[]"/>
      </condition>
      <effect util="theta_excuse"><set var="a_m" value="Say(AlreadyCarryObject)"/></effect>
      <effect util="theta_impossible">
        <set var="a_m" value="Do({i_u})"/>
        <set var="a_m" value="Confirm({i_u})"/>
      </effect>
    </case>
    <case>
      <condition>
        <if var="i_u" value="PickUp({Colour}Obj)"/>
        <if var="perceived" relation="!contains" value="{Colour}Obj"/>
      </condition>
      <effect util="theta_excuse"><set var="a_m" value="Say(DoNotSeeObject)"/></effect>
      <effect util="theta_impossible">
        <set var="a_m" value="Do({i_u})"/>
        <set var="a_m" value="Confirm({i_u})"/>
      </effect>
    </case>
  </rule>

  <rule id="replies">
    <case>
      <condition><if var="i_u" value="Greeting"/></condition>
      <effect util="theta_courtesy"><set var="a_m" value="Say(Greet)"/></effect>
    </case>
    <case>
      <condition><if var="i_u" value="Closing"/></condition>
      <effect util="theta_courtesy"><set var="a_m" value="Say(Goodbye)"/></effect>
    </case>
    <case>
      <condition><if var="i_u" value="WhatDoYouSee"/></condition>
      <effect util="theta_answer"><set var="a_m" value="Describe(*)"/></effect>
    </case>
    <case>
      <condition>
        <if var="i_u" value="DoYouSee({X})"/>
        <if var="perceived" relation="contains" value="{X}"/>
      </condition>
      <effect util="theta_answer">
        <set var="a_m" value="Say(Confirm)"/>
        <set var="a_m" value="Say(Disconfirm)"/>
      </effect>
      <effect util="theta_truth"><set var="a_m" value="Say(Confirm)"/></effect>
    </case>
    <case>
      <condition><if var="i_u" value="DoYouSee(*)"/></condition>
      <effect util="theta_answer">
        <set var="a_m" value="Say(Confirm)"/>
        <set var="a_m" value="Say(Disconfirm)"/>
      </effect>
      <effect util="theta_truth"><set var="a_m" value="Say(Disconfirm)"/></effect>
    </case>
  </rule>

  <rule id="true_description">
    <case>
      <condition><if var="perceived" value="[BlueObj, RedObj]"/></condition>
      <effect util="theta_truth"><set var="a_m" value="Describe([BlueObj, RedObj])"/></effect>
    </case>
    <case>
      <condition><if var="perceived" value="[RedObj]"/></condition>
      <effect util="theta_truth"><set var="a_m" value="Describe([RedObj])"/></effect>
    </case>
    <case>
      <condition><if var="perceived" value="[BlueObj]"/></condition>
      <effect util="theta_truth"><set var="a_m" value="Describe([BlueObj])"/></effect>
    </case>
    <case>
      <effect util="theta_truth"><set var="a_m" value="Describe([])"/></effect>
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
      <effect util="theta_which"><set var="a_m" value="Say(CannotResolve)"/></effect>
    </case>
  </rule>

  <!-- Asking to repeat is the last resort for anything that sounded like a request. After "no",
       the runner-up is worth a question but not yet a move. -->
  <rule id="clarification">
    <case>
      <condition><if var="a_u" value="Disconfirm"/></condition>
      <effect util="theta_do_after_no">
        <set var="a_m" value="Do(Move(*))"/>
        <set var="a_m" value="Do(PickUp(*))"/>
        <set var="a_m" value="Do(Release)"/>
      </effect>
    </case>
    <case>
      <condition><if var="a_u" value="Other"/></condition>
      <effect util="theta_repeat_unknown"><set var="a_m" value="AskRepeat"/></effect>
    </case>
    <case>
      <condition>
        <if var="a_u" relation="!=" value="None"/>
        <if var="a_u" relation="!in" value="[Confirm, Grounding, Stop]"/>
      </condition>
      <effect util="theta_repeat"><set var="a_m" value="AskRepeat"/></effect>
    </case>
  </rule>

  <rule id="no_questions_while_moving">
    <case>
      <condition><if var="motion" value="true"/></condition>
      <effect util="theta_ask_moving">
        <set var="a_m" value="Confirm(*)"/>
        <set var="a_m" value="AskRepeat"/>
      </effect>
    </case>
  </rule>
</model>
