<?xml version="1.0" encoding="UTF-8"?>
<!--
  The robot talks a person through setting up home broadband: the task of Janarthanam and Lemon
  (2010), "Learning to adapt to unknown users". docs/referring.md describes it.
-->
<domain>
  <!-- `step` is the instruction that the user is at. -->
  <initialstate>
    <variable id="step"><value>1</value></variable>
    <variable id="steps"><value>23</value></variable>
    <variable id="a_m"><value>Say(Greet)</value></variable>
  </initialstate>

  <import href="entities.xml"/>
  <import href="understanding.xml"/>
  <import href="decisions.xml"/>
  <import href="wording.xml"/>
</domain>
