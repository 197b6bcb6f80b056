<?xml version="1.0" encoding="UTF-8"?>
<!--
  The table-top task of Lison (2015), "A hybrid approach to dialogue management based on
  probabilistic rules", section 6. docs/nao-domain.md describes it.

  When the user speaks:    u_u -> a_u -> i_u -> a_m -> u_m
  When the robot has acted: a_m -> completed -> next_i_u -> a_u^p, the prior of the next a_u
-->
<domain>
  <settings>
    <learning>false</learning>
    <learned>learned.json</learned>
  </settings>

  <!-- Until it is told otherwise, the robot stands still, sees nothing and holds nothing. -->
  <initialstate>
    <variable id="perceived"><value>[]</value></variable>
    <variable id="carried"><value>[]</value></variable>
    <variable id="motion"><value>false</value></variable>
    <variable id="outcome"><value>None</value></variable>
  </initialstate>

  <import href="parameters.xml"/>
  <import href="understanding.xml"/>
  <import href="goal-words.xml"/>
  <import href="task-completion.xml"/>
  <import href="user-goal.xml"/>
  <import href="user-action.xml"/>
  <import href="utilities.xml"/>
  <import href="outcomes.xml"/>
  <import href="terms.xml"/>
  <import href="goals.xml"/>
  <import href="wording.xml"/>
</domain>
