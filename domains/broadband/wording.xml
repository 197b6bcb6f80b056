<?xml version="1.0" encoding="UTF-8"?>
<!--
  The robot's words. {@livebox} becomes the jargon or the description, whichever suits the user.
  `learn referring` and `evaluate referring` take the wordings with such names as their script.
-->
<model trigger="a_m">
  <rule id="word_instructions">
    <case>
      <condition><if var="a_m" value="Instruct(1)"/></condition>
      <effect><set var="u_m" value="Do you have the {@livebox} in front of you?"/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Instruct(2)"/></condition>
      <effect><set var="u_m" value="Can you see the {@wall_phone_socket}?"/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Instruct(3)"/></condition>
      <effect><set var="u_m" value="Do you have the {@broadband_cable}?"/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Instruct(4)"/></condition>
      <effect><set var="u_m" value="Do you have the {@power_adaptor}?"/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Instruct(5)"/></condition>
      <effect><set var="u_m" value="Do you have the {@broadband_filter}?"/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Instruct(6)"/></condition>
      <effect><set var="u_m" value="Do you have the {@ethernet_cable}?"/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Instruct(7)"/></condition>
      <effect><set var="u_m" value="Can you find the {@lb_power_socket}?"/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Instruct(8)"/></condition>
      <effect><set var="u_m" value="Can you find the {@lb_adsl_socket}?"/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Instruct(9)"/></condition>
      <effect><set var="u_m" value="Can you find the {@lb_ethernet_socket}?"/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Instruct(10)"/></condition>
      <effect><set var="u_m" value="Can you find the {@pc_ethernet_socket}?"/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Instruct(11)"/></condition>
      <effect><set var="u_m" value="Please plug the {@power_adaptor} into the mains."/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Instruct(12)"/></condition>
      <effect><set var="u_m" value="Now connect the {@power_adaptor} to the {@lb_power_socket}."/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Instruct(13)"/></condition>
      <effect><set var="u_m" value="Is the {@lb_power_light} on the {@livebox} lit?"/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Instruct(14)"/></condition>
      <effect><set var="u_m" value="Please put the {@broadband_filter} into the {@wall_phone_socket}."/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Instruct(15)"/></condition>
      <effect><set var="u_m" value="Plug the {@broadband_cable} into the {@broadband_filter}."/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Instruct(16)"/></condition>
      <effect><set var="u_m" value="Plug the other end of the {@broadband_cable} into the {@lb_adsl_socket}."/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Instruct(17)"/></condition>
      <effect><set var="u_m" value="Is the {@lb_broadband_light} on the {@livebox} blinking?"/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Instruct(18)"/></condition>
      <effect><set var="u_m" value="Plug the {@ethernet_cable} into the {@lb_ethernet_socket}."/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Instruct(19)"/></condition>
      <effect><set var="u_m" value="Plug the other end of the {@ethernet_cable} into the {@pc_ethernet_socket}."/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Instruct(20)"/></condition>
      <effect><set var="u_m" value="Is the {@lb_ethernet_light} on the {@livebox} lit?"/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Instruct(21)"/></condition>
      <effect><set var="u_m" value="Is the {@lb_power_light} still lit?"/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Instruct(22)"/></condition>
      <effect><set var="u_m" value="Is the {@lb_broadband_light} steady now?"/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Instruct(23)"/></condition>
      <effect><set var="u_m" value="Is the {@lb_ethernet_light} blinking now?"/></effect>
    </case>
  </rule>

  <rule id="word_replies">
    <case>
      <condition><if var="a_m" value="Say(Greet)"/></condition>
      <effect><set var="u_m" value="Hello! Let us set up your broadband. Say yes or done after each step, and ask if a word is new to you."/></effect>
    </case>
    <!-- A wording with both names teaches the jargon. -->
    <case>
      <condition><if var="a_m" value="Explain({X})"/></condition>
      <effect><set var="u_m" value="The {@{X}.jargon} is the {@{X}.descriptive}."/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Say(TakeYourTime)"/></condition>
      <effect><set var="u_m" value="Take your time, and check once more."/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Say(AsYouWish)"/></condition>
      <effect><set var="u_m" value="All right."/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Say(NoOtherName)"/></condition>
      <effect><set var="u_m" value="I have no simpler words for that."/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="AskRepeat"/></condition>
      <effect><set var="u_m" value="Sorry, I did not understand. Say yes, no, done or repeat, or ask what a word means."/></effect>
    </case>
    <case>
      <condition><if var="a_m" value="Finish"/></condition>
      <effect><set var="u_m" value="Your broadband is set up. Well done!"/></effect>
    </case>
  </rule>
</model>
