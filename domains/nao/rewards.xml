<?xml version="1.0" encoding="UTF-8"?>
<!--
  The rewards for `nao-dialogue learn reinforcement`. domain.xml does not import this file.

  The numbers are from a 2013 draft of Pierre Lison's thesis. Here a_u is what the user really said,
  and i_u what they really want.
-->
<domain>
  <settings>
    <horizon>2</horizon>
    <discount>0.9</discount>
  </settings>

  <parameters>
    <!-- How the planner expects the user's reply to be heard: rightly, wrongly, not at all. -->
    <variable id="recognition">
      <distrib type="dirichlet"><alpha>5.4</alpha><alpha>0.52</alpha><alpha>1.6</alpha></distrib>
    </variable>
  </parameters>

  <model trigger="a_m">
    <rule id="reward">
      <!-- Asking to repeat. -->
      <case>
        <condition><if var="a_m" value="AskRepeat"/></condition>
        <effect util="-1"/>
      </case>
      <!-- Noise is rightly ignored. -->
      <case>
        <condition>
          <or>
            <if var="a_u" value="None"/>
            <if var="a_u" value="Silence"/>
          </or>
          <if var="a_m" value="None"/>
        </condition>
        <effect util="0"/>
      </case>
      <!-- Ignoring the user. -->
      <case>
        <condition><if var="a_m" value="None"/></condition>
        <effect util="-1.5"/>
      </case>
      <!-- No action fits noise, or words that ask for nothing. -->
      <case>
        <condition>
          <or>
            <if var="a_u" value="None"/>
            <if var="a_u" relation="in" value="[Silence, Grounding, Other]"/>
          </or>
          <if var="a_m" value="Confirm(*)"/>
        </condition>
        <effect util="-1.5"/>
      </case>
      <case>
        <condition>
          <or>
            <if var="a_u" value="None"/>
            <if var="a_u" relation="in" value="[Silence, Grounding, Other]"/>
          </or>
        </condition>
        <effect util="-6"/>
      </case>
      <!-- A question about one of the robot's terms. -->
      <case>
        <condition>
          <if var="a_u" value="WhatIs(*)"/>
          <if var="a_m" value="Explain(*)"/>
        </condition>
        <effect util="6"/>
      </case>
      <!-- "Stop", or "no" to a moving robot. -->
      <case>
        <condition>
          <or>
            <if var="a_u" value="Stop"/>
            <and>
              <if var="a_u" value="Disconfirm"/>
              <if var="motion" value="true"/>
            </and>
          </or>
          <if var="a_m" value="Do(Stop)"/>
        </condition>
        <effect util="6"/>
      </case>
      <case>
        <condition>
          <or>
            <if var="a_u" value="Stop"/>
            <and>
              <if var="a_u" value="Disconfirm"/>
              <if var="motion" value="true"/>
            </and>
          </or>
          <if var="a_m" value="Confirm(*)"/>
        </condition>
        <effect util="-1.5"/>
      </case>
      <case>
        <condition>
          <or>
            <if var="a_u" value="Stop"/>
            <and>
              <if var="a_u" value="Disconfirm"/>
              <if var="motion" value="true"/>
            </and>
          </or>
        </condition>
        <effect util="-6"/>
      </case>
      <!-- Asking for confirmation, of the right instruction or of another. -->
      <case>
        <condition><if var="a_m" value="Confirm({i_u})"/></condition>
        <effect util="-0.5"/>
      </case>
      <case>
        <condition><if var="a_m" value="Confirm(*)"/></condition>
        <effect util="-1.5"/>
      </case>
      <!-- An instruction that cannot be carried out is to be excused. -->
      <case>
        <condition>
          <if var="i_u" value="Release"/>
          <if var="carried" value="[]"/>
          <if var="a_m" value="Say(DoNotCarryObject)"/>
        </condition>
        <effect util="6"/>
      </case>
      <case>
        <condition>
          <if var="i_u" value="PickUp(*)"/>
          <if var="carried" relation="!=" value="[]"/>
          <if var="a_m" value="Say(AlreadyCarryObject)"/>
        </condition>
        <effect util="6"/>
      </case>
      <case>
        <condition>
          <or>
            <and>
              <if var="i_u" value="Release"/>
              <if var="carried" value="[]"/>
            </and>
            <and>
              <if var="i_u" value="PickUp(*)"/>
              <if var="carried" relation="!=" value="[]"/>
            </and>
          </or>
        </condition>
        <effect util="-6"/>
      </case>
      <!-- An object out of view may be excused or looked for. -->
      <case>
        <condition>
          <if var="a_m" value="Say(DoNotSeeObject)"/>
          <or>
            <and>
              <if var="i_u" value="PickUp(RedObj)"/>
              <if var="perceived" relation="!contains" value="RedObj"/>
            </and>
            <and>
              <if var="i_u" value="PickUp(BlueObj)"/>
              <if var="perceived" relation="!contains" value="BlueObj"/>
            </and>
          </or>
        </condition>
        <effect util="6"/>
      </case>
      <!-- The right action or answer. -->
      <case>
        <condition>
          <or>
            <if var="a_m" value="Do({i_u})"/>
            <and>
              <if var="i_u" value="Greeting"/>
              <if var="a_m" value="Say(Greet)"/>
            </and>
            <and>
              <if var="i_u" value="Closing"/>
              <if var="a_m" value="Say(Goodbye)"/>
            </and>
            <and>
              <if var="i_u" value="WhatDoYouSee"/>
              <if var="a_m" value="Describe({perceived})"/>
            </and>
          </or>
        </condition>
        <effect util="6"/>
      </case>
      <case>
        <condition>
          <if var="a_m" value="Say(Confirm)"/>
          <or>
            <and>
              <if var="i_u" value="DoYouSee(RedObj)"/>
              <if var="perceived" relation="contains" value="RedObj"/>
            </and>
            <and>
              <if var="i_u" value="DoYouSee(BlueObj)"/>
              <if var="perceived" relation="contains" value="BlueObj"/>
            </and>
          </or>
        </condition>
        <effect util="6"/>
      </case>
      <case>
        <condition>
          <if var="a_m" value="Say(Disconfirm)"/>
          <or>
            <and>
              <if var="i_u" value="DoYouSee(RedObj)"/>
              <if var="perceived" relation="!contains" value="RedObj"/>
            </and>
            <and>
              <if var="i_u" value="DoYouSee(BlueObj)"/>
              <if var="perceived" relation="!contains" value="BlueObj"/>
            </and>
          </or>
        </condition>
        <effect util="6"/>
      </case>
      <!-- Anything else is wrong. -->
      <case>
        <effect util="-6"/>
      </case>
    </rule>
  </model>
</domain>
