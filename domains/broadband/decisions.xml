<?xml version="1.0" encoding="UTF-8"?>
<!--
  The dialogue is a chain of instructions. The robot moves on when one is carried out, explains a
  term when asked, and otherwise gives the instruction again.

  Each reply gains 2 if it fits the user's act and costs 1, so it is made from a probability of 0.5.
-->
<domain>
  <model trigger="a_u">
    <rule id="costs">
      <case>
        <effect util="-1">
          <set var="a_m" value="Instruct(*)"/>
          <set var="a_m" value="Explain(*)"/>
          <set var="a_m" value="Say(*)"/>
          <set var="a_m" value="Finish"/>
        </effect>
        <effect util="-0.1"><set var="a_m" value="AskRepeat"/></effect>
        <effect util="-0.2"><set var="a_m" value="Do(Stop)"/></effect>
      </case>
    </rule>

    <rule id="reply">
      <case>
        <condition><if var="a_u" value="Stop"/></condition>
        <effect util="2"><set var="a_m" value="Do(Stop)"/></effect>
      </case>
      <case>
        <condition>
          <if var="a_u" value="WhatIs(that)"/>
          <if var="last_jargon" value="None"/>
        </condition>
        <effect util="2"><set var="a_m" value="Say(NoOtherName)"/></effect>
      </case>
      <case>
        <condition><if var="a_u" value="WhatIs(that)"/></condition>
        <effect util="2"><set var="a_m" value="Explain({last_jargon})"/></effect>
      </case>
      <case>
        <condition><if var="a_u" value="WhatIs({X})"/></condition>
        <effect util="2"><set var="a_m" value="Explain({X})"/></effect>
      </case>
      <case>
        <condition><if var="step" value="over"/></condition>
        <effect util="0"/>
      </case>
      <case>
        <condition>
          <if var="a_u" value="Confirm"/>
          <if var="step" var2="steps"/>
        </condition>
        <effect util="2"><set var="a_m" value="Finish"/></effect>
      </case>
      <case>
        <condition><if var="a_u" value="Confirm"/></condition>
        <effect util="2"><set var="a_m" value="Instruct({next_step})"/></effect>
      </case>
      <case>
        <condition><if var="a_u" value="Disconfirm"/></condition>
        <effect util="2"><set var="a_m" value="Say(TakeYourTime)"/></effect>
      </case>
      <case>
        <condition><if var="a_u" value="Complain"/></condition>
        <effect util="2"><set var="a_m" value="Say(AsYouWish)"/></effect>
      </case>
      <case>
        <condition><if var="a_u" value="Repeat"/></condition>
        <effect util="2"><set var="a_m" value="Instruct({step})"/></effect>
      </case>
    </rule>

    <!-- This wins if something was probably said, and no reply is likely enough. -->
    <rule id="unclear">
      <case>
        <condition>
          <if var="a_u" relation="!=" value="None"/>
          <if var="step" relation="!=" value="over"/>
        </condition>
        <effect util="0.25"><set var="a_m" value="AskRepeat"/></effect>
      </case>
    </rule>
  </model>

  <model trigger="a_m">
    <rule id="progress">
      <case>
        <condition><if var="a_m" value="Instruct({N})"/></condition>
        <effect>
          <set var="step" value="{N}"/>
          <set var="next_step" value="{N}+1"/>
        </effect>
      </case>
      <case>
        <condition><if var="a_m" value="Finish"/></condition>
        <effect><set var="step" value="over"/></effect>
      </case>
    </rule>

    <rule id="resume">
      <case>
        <condition>
          <if var="step" relation="!=" value="over"/>
          <or>
            <if var="a_m" value="Explain(*)"/>
            <if var="a_m" value="Say(*)"/>
          </or>
        </condition>
        <effect util="1"><set var="a_m" value="Instruct({step})"/></effect>
      </case>
    </rule>
  </model>
</domain>
