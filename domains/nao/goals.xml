<?xml version="1.0" encoding="UTF-8"?>
<!--
  Goal-level commands: errands, measured moves and two moves in a row. docs/goals.md describes them.

  They are too many to list in the user goal model. So user-action.xml expects them by a pattern,
  and one that is heard becomes i_u here. From then on it is an instruction like any other.
  The moves match Move(*), so utilities.xml decides on them.
-->
<domain>
  <initialstate>
    <variable id="progress"><value>None</value></variable>
  </initialstate>

  <model trigger="a_u">
    <rule id="stated_goal" priority="1">
      <!-- "It" is the object in hand, or else the one in view. -->
      <case>
        <condition>
          <if var="a_u" value="Bring(Other)"/>
          <or>
            <if var="carried" value="[{Colour}Obj]"/>
            <and>
              <if var="carried" value="[]"/>
              <if var="perceived" value="[{Colour}Obj]"/>
              <if var="Colour" value="(Red|Blue)"/>
            </and>
          </or>
        </condition>
        <effect><set var="i_u" value="Bring({Colour}Obj)"/></effect>
      </case>
      <case>
        <condition>
          <if var="a_u" value="Bring(Other)"/>
          <if var="carried" value="[]"/>
          <if var="perceived" relation="!=" value="[RedObj]"/>
          <if var="perceived" relation="!=" value="[BlueObj]"/>
        </condition>
        <effect><set var="i_u" value="Unclear(Object)"/></effect>
      </case>
      <!-- "No, the blue one" changes the object of the open question, or else of the last action. -->
      <case>
        <condition>
          <if var="a_u" value="Instead({Object})"/>
          <or>
            <if var="asked" value="Bring(*)"/>
            <and><if var="asked" value="None"/><if var="last_move" value="Bring(*)"/></and>
          </or>
        </condition>
        <effect><set var="i_u" value="Bring({Object})"/></effect>
      </case>
      <case>
        <condition>
          <if var="a_u" value="Instead({Object})"/>
          <or>
            <if var="asked" value="GoTo(*)"/>
            <and><if var="asked" value="None"/><if var="last_move" value="GoTo(*)"/></and>
          </or>
        </condition>
        <effect><set var="i_u" value="GoTo({Object})"/></effect>
      </case>
      <case>
        <condition><if var="a_u" value="Instead({Object})"/></condition>
        <effect><set var="i_u" value="PickUp({Object})"/></effect>
      </case>
      <!-- To repeat an errand is to resume it, but a move that was cut short has only a rest. -->
      <case>
        <condition>
          <if var="a_u" value="RepeatLast"/>
          <if var="last_move" value="Move(*(\d| then )*)"/>
          <if var="outcome" value="(Stopped|Interrupted)"/>
        </condition>
        <effect><set var="i_u" value="Move(Rest)"/></effect>
      </case>
      <case>
        <condition><if var="a_u" value="(Bring(*Obj)|GoTo(*)|Unclear(*)|Move(*(\d| then )*))"/></condition>
        <effect><set var="i_u" value="{a_u}"/></effect>
      </case>
    </rule>
  </model>

  <model trigger="completed,carried">
    <rule id="same_errand" priority="3">
      <case>
        <condition>
          <if var="last_move" value="(Bring|GoTo)(*)"/>
          <if var="outcome" value="(Stopped|Interrupted)"/>
        </condition>
        <effect prob="0.2"><set var="next_i_u" value="{last_move}"/></effect>
      </case>
      <case>
        <condition><if var="last_move" value="(Bring|GoTo)(*)"/></condition>
        <effect prob="0.05"><set var="next_i_u" value="{last_move}"/></effect>
      </case>
    </rule>
  </model>

  <!-- The costs are in utilities.xml. -->
  <model trigger="i_u">
    <rule id="errand_request">
      <case>
        <condition><if var="i_u" value="(Bring|GoTo)(*)"/></condition>
        <effect util="10+40"><set var="a_m" value="Do({i_u})"/></effect>
        <effect util="8"><set var="a_m" value="Confirm({i_u})"/></effect>
      </case>
      <case>
        <condition><if var="i_u" value="Unclear({What})"/></condition>
        <effect util="5+theta_wrong_excuse"><set var="a_m" value="Hint({What})"/></effect>
      </case>
    </rule>

    <!-- An errand that was under way has been agreed on, so it takes less to resume than to begin. -->
    <rule id="resuming_an_errand">
      <case>
        <condition>
          <if var="last_move" value="(Bring|GoTo)(*)"/>
          <if var="outcome" value="(Stopped|Interrupted)"/>
          <if var="a_u" value="RepeatLast"/>
        </condition>
        <effect util="12"><set var="a_m" value="Do({last_move})"/></effect>
      </case>
    </rule>

    <rule id="halting_an_errand">
      <!-- A correction that is too unclear to follow still halts the robot. -->
      <case>
        <condition>
          <if var="a_u" value="(Instead|Bring|GoTo)(*)"/>
          <if var="motion" value="true"/>
        </condition>
        <effect util="4+theta_wrong_stop"><set var="a_m" value="Do(Stop)"/></effect>
      </case>
      <!-- A robot that finds its own way needs no steering, so this takes back most of that gain. -->
      <case>
        <condition>
          <if var="last_move" value="(Bring|GoTo)(*)"/>
          <if var="motion" value="true"/>
          <if var="a_u" value="(Move(*)|RepeatLast)"/>
        </condition>
        <effect util="-7"><set var="a_m" value="Do(Stop)"/></effect>
      </case>
    </rule>
  </model>

  <model trigger="progress">
    <rule id="report_progress">
      <case>
        <condition><if var="progress" value="(Searching|Found|Carrying)"/></condition>
        <effect util="1"><set var="a_m" value="Report({progress})"/></effect>
      </case>
    </rule>
  </model>

  <!-- These outweigh the reports of outcomes.xml. -->
  <model trigger="outcome">
    <rule id="report_errand">
      <case>
        <condition><if var="outcome" value="Blocked"/></condition>
        <effect util="2"><set var="a_m" value="Report(Blocked)"/></effect>
      </case>
      <case>
        <condition>
          <if var="last_move" value="(Bring|GoTo)(*)"/>
          <if var="outcome" value="(Done|NotFound|Failed)"/>
        </condition>
        <effect util="2"><set var="a_m" value="Report({outcome})"/></effect>
      </case>
    </rule>
  </model>

  <import href="goal-wording.xml"/>
</domain>
