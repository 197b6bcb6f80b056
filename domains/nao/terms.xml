<?xml version="1.0" encoding="UTF-8"?>
<!--
  The robot's own jargon, and its answer to "what is a marker?". wording.xml names these entities.
  The kinds of user are a guess, not a measurement. docs/referring.md describes how they are used.
-->
<domain>
  <entities understood="(Move*|PickUp*|Bring*|GoTo*|Release|Confirm|Grounding)">
    <entity id="landmark" jargon="landmark" descriptive="yellow circle on the table"/>
    <entity id="marker" jargon="marker" descriptive="black and white pattern" difficulty="difficult"/>
    <entity id="head_sensor" jargon="head sensor" descriptive="pad on top of my head"/>

    <user id="Novice" knows=""/>
    <user id="Briefed" knows="landmark"/>
    <user id="Expert" knows="landmark marker head_sensor"/>
  </entities>

  <model trigger="i_u">
    <rule id="explain_a_term">
      <case>
        <condition><if var="a_u" value="WhatIs({Term})"/></condition>
        <effect util="10"><set var="a_m" value="Explain({Term})"/></effect>
      </case>
      <!-- Even an unlikely "stop" comes first. -->
      <case>
        <condition><if var="a_u" value="Stop"/></condition>
        <effect util="-100"><set var="a_m" value="Explain(*)"/></effect>
      </case>
      <case>
        <effect util="-10"><set var="a_m" value="Explain(*)"/></effect>
      </case>
    </rule>
  </model>
</domain>
