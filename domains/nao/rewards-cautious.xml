<?xml version="1.0" encoding="UTF-8"?>
<!--
  In rewards.xml, a move in the wrong direction costs no more than a wrong word, so guessing always
  beats asking. Here it costs more, and more again if an object is taken or put down.
-->
<domain>
  <import href="rewards.xml"/>

  <model trigger="a_m">
    <rule id="wrong_movement">
      <case>
        <condition>
          <if var="a_m" value="Do({i_u})"/>
          <if var="a_u" relation="!=" value="None"/>
          <if var="a_u" relation="!in" value="[Silence, Grounding, Other, Stop]"/>
        </condition>
        <effect util="0"/>
      </case>
      <case>
        <condition><if var="a_m" value="Do(Move(*))"/></condition>
        <effect util="-40"/>
      </case>
      <case>
        <condition operator="or">
          <if var="a_m" value="Do(PickUp(*))"/>
          <if var="a_m" value="Do(Release)"/>
        </condition>
        <effect util="-80"/>
      </case>
    </rule>

    <!-- Or else the robot would ask whenever it did not dare to move. -->
    <rule id="question">
      <case>
        <condition><if var="a_m" value="Confirm(Move(*))"/></condition>
        <effect util="-1.6"/>
      </case>
      <case>
        <condition><if var="a_m" value="Confirm(*)"/></condition>
        <effect util="-1"/>
      </case>
    </rule>
  </model>
</domain>
