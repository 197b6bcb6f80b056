<?xml version="1.0" encoding="UTF-8"?>
<!--
  The robot's words for goal-level commands. What it says on the way is short, since it hears
  little else than "stop" while it speaks.
-->
<model trigger="a_m">
  <rule id="word_goals">
    <!-- Errands. -->
    <case>
      <condition><if var="a_m" value="Confirm(Bring(RedObj))"/></condition>
      <effect><set var="u_m" value="Should I bring the red object to the {@landmark}?"/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Confirm(Bring(BlueObj))"/></condition>
      <effect><set var="u_m" value="Should I bring the blue object to the {@landmark}?"/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Confirm(GoTo(RedObj))"/></condition>
      <effect><set var="u_m" value="Should I go to the red object?"/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Confirm(GoTo(BlueObj))"/></condition>
      <effect><set var="u_m" value="Should I go to the blue object?"/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Confirm(GoTo(Landmark))"/></condition>
      <effect><set var="u_m" value="Should I go to the {@landmark}?"/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Do(Bring(RedObj))"/></condition>
      <effect><set var="u_m" value="I will bring the red object to the {@landmark}."/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Do(Bring(BlueObj))"/></condition>
      <effect><set var="u_m" value="I will bring the blue object to the {@landmark}."/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Do(GoTo(RedObj))"/></condition>
      <effect><set var="u_m" value="I will go to the red object."/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Do(GoTo(BlueObj))"/></condition>
      <effect><set var="u_m" value="I will go to the blue object."/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Do(GoTo(Landmark))"/></condition>
      <effect><set var="u_m" value="I will go to the {@landmark}."/></effect>
    </case>

    <!-- Moves. -->
    <case>
      <condition>
        <if var="a_m" value="Confirm(Move({Step1}) then Move({Step2}))"/>
        <if var="Way1" relation="in" value="[Is(Left,turn left,degrees), Is(Right,turn right,degrees), Is(Turn,turn around,degrees), Is(Forward,walk forward,centimetres), Is(Backward,walk backward,centimetres)]"/>
        <if var="Way1" value="Is({Direction1},{Verb1},{Unit1})"/>
        <or>
          <and>
            <if var="Step1" value="{Direction1}"/>
            <if var="Words1" relation="in" value="[{Verb1}]"/>
          </and>
          <and>
            <if var="Step1" value="{Direction1},Short"/>
            <if var="Words1" relation="in" value="[{Verb1} a little]"/>
          </and>
          <and>
            <if var="Step1" value="{Direction1},{Amount1}"/>
            <if var="Amount1" relation="&gt;" value="0"/>
            <if var="Words1" relation="in" value="[{Verb1} {Amount1} {Unit1}]"/>
          </and>
        </or>
        <if var="Way2" relation="in" value="[Is(Left,turn left,degrees), Is(Right,turn right,degrees), Is(Turn,turn around,degrees), Is(Forward,walk forward,centimetres), Is(Backward,walk backward,centimetres)]"/>
        <if var="Way2" value="Is({Direction2},{Verb2},{Unit2})"/>
        <or>
          <and>
            <if var="Step2" value="{Direction2}"/>
            <if var="Words2" relation="in" value="[{Verb2}]"/>
          </and>
          <and>
            <if var="Step2" value="{Direction2},Short"/>
            <if var="Words2" relation="in" value="[{Verb2} a little]"/>
          </and>
          <and>
            <if var="Step2" value="{Direction2},{Amount2}"/>
            <if var="Amount2" relation="&gt;" value="0"/>
            <if var="Words2" relation="in" value="[{Verb2} {Amount2} {Unit2}]"/>
          </and>
        </or>
      </condition>
      <effect><set var="u_m" value="Should I {Words1}, and then {Words2}?"/></effect>
    </case>
    <case>
      <condition>
        <if var="a_m" value="Confirm(Move(Left,{N}))"/>
        <if var="N" relation="&gt;" value="0"/>
      </condition>
      <effect><set var="u_m" value="Should I turn left {N} degrees?"/></effect>
    </case>
    <case>
      <condition>
        <if var="a_m" value="Confirm(Move(Right,{N}))"/>
        <if var="N" relation="&gt;" value="0"/>
      </condition>
      <effect><set var="u_m" value="Should I turn right {N} degrees?"/></effect>
    </case>
    <case>
      <condition>
        <if var="a_m" value="Confirm(Move(Forward,{N}))"/>
        <if var="N" relation="&gt;" value="0"/>
      </condition>
      <effect><set var="u_m" value="Should I walk forward {N} centimetres?"/></effect>
    </case>
    <case>
      <condition>
        <if var="a_m" value="Confirm(Move(Backward,{N}))"/>
        <if var="N" relation="&gt;" value="0"/>
      </condition>
      <effect><set var="u_m" value="Should I walk backward {N} centimetres?"/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Confirm(Move(Rest))"/></condition>
      <effect><set var="u_m" value="Should I finish that move?"/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Hint(Amount)"/></condition>
      <effect><set var="u_m" value="Give me a direction, and from 1 to 360 whole degrees or centimetres."/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Hint(Object)"/></condition>
      <effect><set var="u_m" value="Please say that with the colour of the object."/></effect>
    </case>

    <!-- Reports. -->
    <case>
      <condition><if var="a_m" value="Report(Searching)"/></condition>
      <effect><set var="u_m" value="I am looking for it."/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Report(Found)"/></condition>
      <effect><set var="u_m" value="There it is."/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Report(Carrying)"/></condition>
      <effect><set var="u_m" value="I have it."/></effect>
    </case>
    <case>
      <condition>
        <if var="a_m" value="Report(Done)"/>
        <if var="last_move" value="Bring(*)"/>
      </condition>
      <effect><set var="u_m" value="It is on the {@landmark}."/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Report(Done)"/></condition>
      <effect><set var="u_m" value="Here I am."/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Report(NotFound)"/></condition>
      <effect><set var="u_m" value="Sorry, I have looked wherever I can, and did not find it."/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Report(Blocked)"/></condition>
      <effect><set var="u_m" value="Sorry, I cannot get there and keep clear of the walls."/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Report(Failed)"/></condition>
      <effect><set var="u_m" value="Sorry, I could not finish. Something is in my way, or I lost my grip."/></effect>
    </case>
  </rule>
</model>
