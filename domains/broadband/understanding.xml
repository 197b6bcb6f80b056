<?xml version="1.0" encoding="UTF-8"?>
<!--
  Language understanding: each hypothesis in u_u becomes one act a_u. Within a rule the first case
  that holds is used; between rules, the lowest priority number wins.
-->
<model trigger="u_u">
  <rule id="questions" priority="1">
    <case>
      <condition>
        <if var="u_u" relation="!says" value="(what(s)?|which|explain|mean(s)?|meaning|where(s)?|never heard|no idea)"/>
        <if var="u_u" relation="!says" value="(not|don(')?t) (know|understand|sure)"/>
      </condition>
      <effect/>
    </case>
    <case>
      <condition><if var="u_u" relation="says" value="(what did you say|say what)"/></condition>
      <effect><set var="a_u" value="Repeat"/></effect>
    </case>
    <case>
      <condition><if var="u_u" relation="says" value="what(s|'s| is)? (next|now)"/></condition>
      <effect><set var="a_u" value="Confirm"/></effect>
    </case>
    <case>
      <condition><if var="u_u" relation="says" value="i know (what|which|where)"/></condition>
      <effect><set var="a_u" value="Complain"/></effect>
    </case>
    <case>
      <condition operator="or">
        <if var="u_u" relation="says" value="(computer|pc) (*)? (socket|port)"/>
        <if var="u_u" relation="says" value="(socket|port) (on|of|in) (the|my) (computer|pc)"/>
      </condition>
      <effect><set var="a_u" value="WhatIs(pc_ethernet_socket)"/></effect>
    </case>
    <case>
      <condition><if var="u_u" relation="says" value="ethernet (socket|port)"/></condition>
      <effect><set var="a_u" value="WhatIs(lb_ethernet_socket)"/></effect>
    </case>
    <case>
      <condition><if var="u_u" relation="says" value="ethernet light"/></condition>
      <effect><set var="a_u" value="WhatIs(lb_ethernet_light)"/></effect>
    </case>
    <case>
      <condition><if var="u_u" relation="says" value="ethernet (cable|lead)"/></condition>
      <effect><set var="a_u" value="WhatIs(ethernet_cable)"/></effect>
    </case>
    <case>
      <condition><if var="u_u" relation="says" value="(adsl|a d s l)"/></condition>
      <effect><set var="a_u" value="WhatIs(lb_adsl_socket)"/></effect>
    </case>
    <case>
      <condition><if var="u_u" relation="says" value="broadband light"/></condition>
      <effect><set var="a_u" value="WhatIs(lb_broadband_light)"/></effect>
    </case>
    <case>
      <condition><if var="u_u" relation="says" value="broadband (cable|lead)"/></condition>
      <effect><set var="a_u" value="WhatIs(broadband_cable)"/></effect>
    </case>
    <case>
      <condition><if var="u_u" relation="says" value="filter"/></condition>
      <effect><set var="a_u" value="WhatIs(broadband_filter)"/></effect>
    </case>
    <case>
      <condition><if var="u_u" relation="says" value="power light"/></condition>
      <effect><set var="a_u" value="WhatIs(lb_power_light)"/></effect>
    </case>
    <case>
      <condition><if var="u_u" relation="says" value="power (socket|port)"/></condition>
      <effect><set var="a_u" value="WhatIs(lb_power_socket)"/></effect>
    </case>
    <case>
      <condition><if var="u_u" relation="says" value="(adaptor|adapter)"/></condition>
      <effect><set var="a_u" value="WhatIs(power_adaptor)"/></effect>
    </case>
    <case>
      <condition><if var="u_u" relation="says" value="(phone|wall) socket"/></condition>
      <effect><set var="a_u" value="WhatIs(wall_phone_socket)"/></effect>
    </case>
    <case>
      <condition><if var="u_u" relation="says" value="(livebox|live box)"/></condition>
      <effect><set var="a_u" value="WhatIs(livebox)"/></effect>
    </case>
    <!-- The rules take this to be about the jargon that the user is least likely to know. -->
    <case>
      <condition>
        <if var="u_u" relation="says" value="(that|this|it|one|those|mean|understand|idea|ethernet|socket|cable|light|box)"/>
      </condition>
      <effect><set var="a_u" value="WhatIs(that)"/></effect>
    </case>
    <!-- Any other question, such as "what do I do?", must not pass for a yes. -->
    <case>
      <effect><set var="a_u" value="Repeat"/></effect>
    </case>
  </rule>

  <rule id="responses" priority="2">
    <case>
      <condition>
        <if var="u_u" relation="says" value="(stop|halt|wait|pause|quiet|hold on|hang on|one moment|just a (moment|second|minute))"/>
      </condition>
      <effect><set var="a_u" value="Stop"/></effect>
    </case>
    <case>
      <condition operator="or">
        <if var="u_u" relation="says" value="(proper|real|technical) (name|term|word)(s)?"/>
        <if var="u_u" relation="says" value="(jargon|too simple|i am an expert|i'm an expert)"/>
      </condition>
      <effect><set var="a_u" value="Complain"/></effect>
    </case>
    <case>
      <condition operator="or">
        <if var="u_u" relation="says" value="(repeat|again|pardon|once more|hello|hi)"/>
        <if var="u_u" relation="=" value="(\W+)?(what|sorry)(\W+)?"/>
      </condition>
      <effect><set var="a_u" value="Repeat"/></effect>
    </case>
    <case>
      <condition><if var="u_u" relation="says" value="no problem"/></condition>
      <effect><set var="a_u" value="Confirm"/></effect>
    </case>
    <case>
      <condition operator="or">
        <if var="u_u" relation="says" value="(no|nope|not|cannot|never|off|missing)"/>
        <if var="u_u" relation="says" value="(do|does|did|is|have|has|ca|wo)n(')?t"/>
      </condition>
      <effect><set var="a_u" value="Disconfirm"/></effect>
    </case>
    <case>
      <condition operator="or">
        <if var="u_u" relation="says" value="(yes|yeah|yep|yup|ok|okay|alright|all right|sure|done|ready|finished|next|go on)"/>
        <if var="u_u" relation="says" value="((got|found|see|have|did) (it|that|one|the|a|an)|i (do|can|have)|it is|it's|plugged|connected)"/>
      </condition>
      <effect><set var="a_u" value="Confirm"/></effect>
    </case>
    <case>
      <condition><if var="u_u" relation="!=" value="None"/></condition>
      <effect><set var="a_u" value="Other"/></effect>
    </case>
  </rule>
</model>
