<?xml version="1.0" encoding="UTF-8"?>
<!--
  The user action model: which act a_u will the user's goal lead to?

  A hypothesis is weighed by its confidence times its probability here, against 0.02 for the rest of
  the N-best list. So an unexpected act needs a higher confidence, and a certain one always wins.
  That needs two things: every act is possible in every state, and no probability is left over for
  None. `Silence`, which is never heard, takes what is left.

  Each rule passes on to the next the probability that its effects leave over.
-->
<model trigger="next_i_u,perceived,motion">
  <!-- An instruction that still stands is strongly expected. This keeps it from drowning a
       "stop" in the same N-best list. -->
  <rule id="second_thoughts" priority="1">
    <case>
      <condition><if var="completed" value="false"/></condition>
      <effect prob="3*theta_says_stop[0]"><set var="a_u^p" value="Stop"/></effect>
    </case>
  </rule>

  <!-- Acts that say nothing about the goal. -->
  <rule id="asides" priority="2">
    <case>
      <effect prob="theta_says_stop[0]"><set var="a_u^p" value="Stop"/></effect>
      <effect prob="theta_aside[0]"><set var="a_u^p" value="Confirm"/></effect>
      <effect prob="theta_aside[1]"><set var="a_u^p" value="Disconfirm"/></effect>
      <effect prob="theta_aside[2]"><set var="a_u^p" value="Grounding"/></effect>
      <effect prob="theta_aside[3]"><set var="a_u^p" value="Other"/></effect>
      <!-- Each act that fits a pattern has its whole probability. -->
      <effect prob="0.008"><set var="a_u^p" value="(WhatIs|Bring|GoTo|Instead|Unclear)(*)|Move(*(\d| then )*)"/></effect>
    </case>
  </rule>

  <rule id="answers" priority="3">
    <case>
      <condition>
        <if var="completed" value="false"/>
        <if var="asked" value="{next_i_u}"/>
      </condition>
      <effect prob="theta_answers[0]"><set var="a_u^p" value="Confirm"/></effect>
    </case>
    <case>
      <condition>
        <if var="completed" value="false"/>
        <if var="asked" relation="!=" value="None"/>
      </condition>
      <effect prob="theta_answers[0]"><set var="a_u^p" value="Disconfirm"/></effect>
    </case>
    <!-- An errand lasts for minutes of motor noise, and whoever wants it ended says stop or no. -->
    <case>
      <condition>
        <if var="motion" value="true"/>
        <if var="last_move" value="(Bring|GoTo)(*)"/>
      </condition>
      <effect prob="0.985"><set var="a_u^p" value="Silence"/></effect>
    </case>
    <!-- People seldom instruct a walking robot, so it takes more to tell them from motor noise. -->
    <case>
      <condition><if var="motion" value="true"/></condition>
      <effect prob="theta_silent_moving[0]"><set var="a_u^p" value="Silence"/></effect>
    </case>
    <!-- Goal-level commands take their share from Silence, which leaves the other acts theirs. -->
    <case>
      <effect prob="0.1*theta_silent_still[0]"><set var="a_u^p" value="(Bring|GoTo|Instead|Unclear)(*)|Move(*(\d| then )*)"/></effect>
      <effect prob="0.9*theta_silent_still[0]"><set var="a_u^p" value="Silence"/></effect>
    </case>
  </rule>

  <!-- "Do it again" is possible before any move too, but then says nothing about the goal. -->
  <rule id="again" priority="4">
    <case>
      <condition><if var="last_move" value="None"/></condition>
      <effect prob="theta_says_again_first[0]"><set var="a_u^p" value="RepeatLast"/></effect>
    </case>
    <case>
      <condition><if var="last_move" value="{next_i_u}"/></condition>
      <effect prob="theta_says_again[0]"><set var="a_u^p" value="RepeatLast"/></effect>
    </case>
  </rule>

  <!-- "It" is the object in view. With none or both in view, it is either. The shares add up to
       the same in every scene, so that saying "it" is no evidence of what the robot sees. -->
  <rule id="it" priority="5">
    <case>
      <condition>
        <if var="next_i_u" value="{Act}({Colour}Obj)"/>
        <if var="perceived" value="[{Colour}Obj]"/>
      </condition>
      <effect prob="theta_says_it[0]"><set var="a_u^p" value="{Act}(Other)"/></effect>
      <effect prob="theta_says_it[1]"><set var="a_u^p" value="{next_i_u}"/></effect>
    </case>
    <case>
      <condition>
        <if var="next_i_u" value="{Act}({Colour}Obj)"/>
        <if var="perceived" relation="!=" value="[RedObj]"/>
        <if var="perceived" relation="!=" value="[BlueObj]"/>
      </condition>
      <effect prob="0.5*theta_says_it[0]"><set var="a_u^p" value="{Act}(Other)"/></effect>
      <effect prob="theta_says_it[1]"><set var="a_u^p" value="{next_i_u}"/></effect>
      <effect prob="0.5*theta_says_it[0]"><set var="a_u^p" value="Silence"/></effect>
    </case>
    <case>
      <condition><if var="next_i_u" value="*Obj)"/></condition>
      <effect prob="theta_says_it[0]"><set var="a_u^p" value="Silence"/></effect>
      <effect prob="theta_says_it[1]"><set var="a_u^p" value="{next_i_u}"/></effect>
    </case>
    <case>
      <effect><set var="a_u^p" value="{next_i_u}"/></effect>
    </case>
  </rule>
</model>
