<?xml version="1.0" encoding="UTF-8"?>
<!--
  The robot's words for each verbal action. They never hold a word that halts the robot, since it may
  hear itself. {@marker} becomes the jargon or the description in terms.xml, whichever suits the user.
-->
<model trigger="a_m">
  <!-- One rule for all, since each rule adds to the time of a turn. -->
  <rule id="word_actions">
    <!-- Questions. -->
    <case>
      <condition><if var="a_m" value="Confirm(Move(Forward))"/></condition>
      <effect><set var="u_m" value="Should I walk forward?"/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Confirm(Move(Forward,Short))"/></condition>
      <effect><set var="u_m" value="Should I walk forward a little?"/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Confirm(Move(Backward))"/></condition>
      <effect><set var="u_m" value="Should I walk backward?"/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Confirm(Move(Backward,Short))"/></condition>
      <effect><set var="u_m" value="Should I walk backward a little?"/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Confirm(Move(Left))"/></condition>
      <effect><set var="u_m" value="Should I turn left?"/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Confirm(Move(Left,Short))"/></condition>
      <effect><set var="u_m" value="Should I turn left a little?"/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Confirm(Move(Right))"/></condition>
      <effect><set var="u_m" value="Should I turn right?"/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Confirm(Move(Right,Short))"/></condition>
      <effect><set var="u_m" value="Should I turn right a little?"/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Confirm(Move(Turn))"/></condition>
      <effect><set var="u_m" value="Should I turn around?"/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Confirm(PickUp(RedObj))"/></condition>
      <effect><set var="u_m" value="Should I pick up the red object?"/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Confirm(PickUp(BlueObj))"/></condition>
      <effect><set var="u_m" value="Should I pick up the blue object?"/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Confirm(PickUp(AtFeet))"/></condition>
      <effect><set var="u_m" value="Should I pick up the object at my feet?"/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Confirm(Release)"/></condition>
      <effect><set var="u_m" value="Should I put the object down?"/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Say(CannotResolve)"/></condition>
      <effect><set var="u_m" value="I see two objects. Do you mean the red one or the blue one?"/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="AskRepeat"/></condition>
      <effect><set var="u_m" value="Sorry, I did not understand. Ask me for one thing at a time: to walk, turn, look, pick something up or put it down."/></effect>
    </case>

    <!-- Answers. -->
    <case>
      <condition><if var="a_m" value="Describe([])"/></condition>
      <effect><set var="u_m" value="I do not see any object."/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Describe([RedObj])"/></condition>
      <effect><set var="u_m" value="I see a red object."/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Describe([BlueObj])"/></condition>
      <effect><set var="u_m" value="I see a blue object."/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Describe([BlueObj, RedObj])"/></condition>
      <effect><set var="u_m" value="I see a red object and a blue object."/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Say(Confirm)"/></condition>
      <effect><set var="u_m" value="Yes, I see it."/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Say(Disconfirm)"/></condition>
      <effect><set var="u_m" value="No, I do not see it."/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Say(Greet)"/></condition>
      <effect><set var="u_m" value="Hello! Tell me where to go. If I go wrong, touch the {@head_sensor}."/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Say(Goodbye)"/></condition>
      <effect><set var="u_m" value="Goodbye!"/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Explain(landmark)"/></condition>
      <effect><set var="u_m" value="The {@landmark.jargon} is the {@landmark.descriptive}. That is where the object should end up."/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Explain(marker)"/></condition>
      <effect><set var="u_m" value="A {@marker.jargon} is the {@marker.descriptive} on an object. It is how I tell objects apart."/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Explain(head_sensor)"/></condition>
      <effect><set var="u_m" value="The {@head_sensor.jargon} is the {@head_sensor.descriptive}. A touch on it ends any movement."/></effect>
    </case>

    <!-- Excuses. -->
    <case>
      <condition><if var="a_m" value="Say(DoNotSeeObject)"/></condition>
      <effect><set var="u_m" value="Sorry, I do not see that object from here. I need to see its {@marker}."/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Say(DoNotCarryObject)"/></condition>
      <effect><set var="u_m" value="I am not carrying anything."/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Say(AlreadyCarryObject)"/></condition>
      <effect><set var="u_m" value="I am already carrying an object."/></effect>
    </case>
    <case>
      <condition>
        <if var="a_m" value="Say(CannotGoThere)"/>
        <if var="outcome" value="Unsure"/>
      </condition>
      <effect><set var="u_m" value="Sorry, I cannot go there. I am unsure where the edge is, until I see the {@landmark}."/></effect>
    </case>
    <case>
      <condition>
        <if var="a_m" value="Say(CannotGoThere)"/>
        <if var="outcome" value="Failed"/>
      </condition>
      <effect><set var="u_m" value="Sorry, I cannot go there. Something is in my way."/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Say(CannotGoThere)"/></condition>
      <effect><set var="u_m" value="Sorry, I cannot go there. It is too near the edge of the table."/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Say(Interrupted)"/></condition>
      <effect><set var="u_m" value="Sorry, I lost a connection. Please ask me once more."/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Say(CannotGrasp)"/></condition>
      <effect><set var="u_m" value="Sorry, I could not get a grip on it."/></effect>
    </case>

    <!-- Calls for help. -->
    <case>
      <condition>
        <if var="a_m" value="Say(NeedHelp)"/>
        <if var="outcome" value="Fallen"/>
      </condition>
      <effect><set var="u_m" value="I have fallen. I need a person to help me."/></effect>
    </case>
    <case>
      <condition>
        <if var="a_m" value="Say(NeedHelp)"/>
        <if var="outcome" value="Lifted"/>
      </condition>
      <effect><set var="u_m" value="My feet have lost the table. I need a person to help me."/></effect>
    </case>
    <case>
      <condition>
        <if var="a_m" value="Say(NeedHelp)"/>
        <if var="outcome" value="Lost"/>
      </condition>
      <effect><set var="u_m" value="I am not where I thought I was. I need a person to help me."/></effect>
    </case>
    <case>
      <condition>
        <if var="a_m" value="Say(NeedHelp)"/>
        <if var="outcome" value="Overheated"/>
      </condition>
      <effect><set var="u_m" value="My motors are too hot. I need a person to help me."/></effect>
    </case>
    <case>
      <condition>
        <if var="a_m" value="Say(NeedHelp)"/>
        <if var="outcome" value="FlatBattery"/>
      </condition>
      <effect><set var="u_m" value="My battery is flat. I need a person to help me."/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Say(NeedHelp)"/></condition>
      <effect><set var="u_m" value="Something is wrong with me. I need a person to help me."/></effect>
    </case>
  </rule>
</model>
