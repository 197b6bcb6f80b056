<?xml version="1.0" encoding="UTF-8"?>
<!--
  The user goal model: what will the user want next?

  next_i_u is the instruction after the robot's action. When the user speaks it becomes i_u, weighed
  by what was heard. It does not depend on `perceived`: if it did, asking for an object again and
  again would persuade the robot that it sees it.
-->
<domain>
  <model trigger="completed,carried">
    <rule id="same_goal" priority="1">
      <case>
        <condition><if var="completed" value="false"/></condition>
        <effect><set var="next_i_u" value="{i_u}"/></effect>
      </case>
    </rule>

    <!-- The probability that these effects leave over goes to the next rule. -->
    <rule id="goal_in_context" priority="2">
      <case>
        <condition><if var="begun" value="None"/></condition>
        <effect prob="theta_goal_opening[0]"><set var="next_i_u" value="Greeting"/></effect>
      </case>
      <case>
        <condition><if var="last_move" value="Release"/></condition>
        <effect prob="theta_goal_closing[0]"><set var="next_i_u" value="Closing"/></effect>
      </case>
      <case>
        <condition><if var="carried" relation="!=" value="[]"/></condition>
        <effect prob="theta_goal_carrying[0]"><set var="next_i_u" value="Release"/></effect>
      </case>
    </rule>

    <rule id="same_move" priority="3">
      <case>
        <condition><if var="last_move" value="Move(*)"/></condition>
        <effect prob="theta_goal_repeats[0]"><set var="next_i_u" value="{last_move}"/></effect>
      </case>
    </rule>

    <!-- Instructions of a kind share one probability, since a corpus has too few of each. -->
    <rule id="any_goal" priority="4">
      <case>
        <effect prob="theta_goal[0]/4"><set var="next_i_u" value="Move(Forward)"/></effect>
        <effect prob="theta_goal[0]/4"><set var="next_i_u" value="Move(Left)"/></effect>
        <effect prob="theta_goal[0]/4"><set var="next_i_u" value="Move(Right)"/></effect>
        <effect prob="theta_goal[1]/3"><set var="next_i_u" value="Move(Forward,Short)"/></effect>
        <effect prob="theta_goal[1]/3"><set var="next_i_u" value="Move(Left,Short)"/></effect>
        <effect prob="theta_goal[1]/3"><set var="next_i_u" value="Move(Right,Short)"/></effect>
        <effect prob="theta_goal[2]/2"><set var="next_i_u" value="Move(Backward)"/></effect>
        <effect prob="theta_goal[2]/2"><set var="next_i_u" value="Move(Backward,Short)"/></effect>
        <effect prob="theta_goal[0]/4"><set var="next_i_u" value="Move(Turn)"/></effect>
        <effect prob="theta_goal[3]/2"><set var="next_i_u" value="PickUp(RedObj)"/></effect>
        <effect prob="theta_goal[3]/2"><set var="next_i_u" value="PickUp(BlueObj)"/></effect>
        <effect prob="theta_goal[4]"><set var="next_i_u" value="PickUp(AtFeet)"/></effect>
        <effect prob="theta_goal[5]"><set var="next_i_u" value="Release"/></effect>
        <effect prob="theta_goal[6]*0.6"><set var="next_i_u" value="WhatDoYouSee"/></effect>
        <effect prob="theta_goal[6]*0.2"><set var="next_i_u" value="DoYouSee(RedObj)"/></effect>
        <effect prob="theta_goal[6]*0.2"><set var="next_i_u" value="DoYouSee(BlueObj)"/></effect>
        <effect prob="theta_goal[7]/2"><set var="next_i_u" value="Greeting"/></effect>
        <effect prob="theta_goal[7]/2"><set var="next_i_u" value="Closing"/></effect>
      </case>
    </rule>
  </model>

  <model trigger="a_u">
    <!-- A yes makes the question the instruction, however little the robot believed in it. -->
    <rule id="consent" priority="1">
      <case>
        <condition>
          <if var="a_u" value="Confirm"/>
          <if var="asked" relation="!=" value="None"/>
        </condition>
        <effect><set var="i_u" value="{asked}"/></effect>
      </case>
    </rule>

    <rule id="current_goal" priority="2">
      <case>
        <effect><set var="i_u" value="{next_i_u}"/></effect>
      </case>
    </rule>
  </model>
</domain>
