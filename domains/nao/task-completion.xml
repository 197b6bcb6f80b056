<?xml version="1.0" encoding="UTF-8"?>
<!--
  The task completion model: is the user's instruction i_u over, now that the robot has acted?

  It is over when it was fulfilled, excused or given up. An instruction that still stands is expected
  again, which is how evidence adds up over unclear turns.
-->
<model trigger="a_m">
  <rule id="refusal" priority="1">
    <case>
      <condition>
        <if var="a_m" value="None"/>
        <if var="a_u" value="Disconfirm"/>
      </condition>
      <effect>
        <set var="completed" value="true"/>
        <set var="asked" value="None"/>
      </effect>
    </case>
  </rule>

  <rule id="completion" priority="2">
    <case>
      <condition operator="or">
        <if var="a_m" value="Confirm(*)"/>
        <if var="a_m" value="AskRepeat"/>
        <if var="a_m" value="Say(CannotResolve)"/>
      </condition>
      <effect prob="theta_stands_after_question[0]"><set var="completed" value="false"/></effect>
      <effect prob="theta_stands_after_question[1]"><set var="completed" value="true"/></effect>
    </case>
    <case>
      <condition>
        <if var="a_m" value="Do(*)"/>
        <if var="a_m" relation="!=" value="Do(Stop)"/>
        <if var="a_m" relation="!=" value="Do({i_u})"/>
      </condition>
      <effect prob="theta_stands_after_mistake[0]"><set var="completed" value="false"/></effect>
      <effect prob="theta_stands_after_mistake[1]"><set var="completed" value="true"/></effect>
    </case>
    <case>
      <condition><if var="a_m" relation="!=" value="None"/></condition>
      <effect><set var="completed" value="true"/></effect>
    </case>
    <!-- What is ignored while walking is mostly motor noise, which must not add up. -->
    <case>
      <condition><if var="motion" value="true"/></condition>
      <effect prob="theta_stands_while_moving[0]"><set var="completed" value="false"/></effect>
      <effect prob="theta_stands_while_moving[1]"><set var="completed" value="true"/></effect>
    </case>
    <case>
      <effect prob="theta_stands_when_ignored[0]"><set var="completed" value="false"/></effect>
      <effect prob="theta_stands_when_ignored[1]"><set var="completed" value="true"/></effect>
    </case>
  </rule>

  <!-- A question stays open until the user says no, or the robot does or says something else. -->
  <rule id="remember_question">
    <case>
      <condition><if var="a_m" value="Confirm({X})"/></condition>
      <effect><set var="asked" value="{X}"/></effect>
    </case>
    <case>
      <condition><if var="a_m" relation="!=" value="None"/></condition>
      <effect><set var="asked" value="None"/></effect>
    </case>
  </rule>

  <!-- What "do it again" refers to. -->
  <rule id="remember_move">
    <case>
      <condition>
        <if var="a_m" value="Do({X})"/>
        <if var="a_m" relation="!=" value="Do((Stop|Move(Rest)))"/>
      </condition>
      <effect><set var="last_move" value="{X}"/></effect>
    </case>
  </rule>

  <rule id="remember_start">
    <case>
      <condition><if var="a_m" relation="!=" value="None"/></condition>
      <effect><set var="begun" value="true"/></effect>
    </case>
  </rule>
</model>
