<?xml version="1.0" encoding="UTF-8"?>
<!--
  What to say when a physical action ends badly. Done and Stopped need no words.
-->
<model trigger="outcome">
  <rule id="report_failure">
    <case>
      <condition operator="or">
        <if var="outcome" value="Refused"/>
        <if var="outcome" value="Unsure"/>
        <and>
          <if var="outcome" value="Failed"/>
          <if var="last_move" value="Move(*)"/>
        </and>
      </condition>
      <effect util="1"><set var="a_m" value="Say(CannotGoThere)"/></effect>
    </case>
    <case>
      <condition><if var="outcome" value="NotFound"/></condition>
      <effect util="1"><set var="a_m" value="Say(DoNotSeeObject)"/></effect>
    </case>
    <case>
      <condition><if var="outcome" value="Failed"/></condition>
      <effect util="1"><set var="a_m" value="Say(CannotGrasp)"/></effect>
    </case>
    <case>
      <condition><if var="outcome" value="Interrupted"/></condition>
      <effect util="1"><set var="a_m" value="Say(Interrupted)"/></effect>
    </case>
    <case>
      <condition operator="or">
        <if var="outcome" value="Fallen"/>
        <if var="outcome" value="Lifted"/>
        <if var="outcome" value="Lost"/>
        <if var="outcome" value="Overheated"/>
        <if var="outcome" value="FlatBattery"/>
        <if var="outcome" value="Fault"/>
      </condition>
      <effect util="1"><set var="a_m" value="Say(NeedHelp)"/></effect>
    </case>
  </rule>
</model>
