<?xml version="1.0" encoding="UTF-8"?>
<!--
  The 13 entities of Janarthanam and Lemon (2010), and the jargon that each kind of user knows.
  Int1 and Int3 are kept for evaluation: no policy learns from them.
-->
<entities understood="Confirm">
  <entity id="broadband_cable" jargon="broadband cable" descriptive="thin white cable with grey ends" difficulty="difficult"/>
  <entity id="broadband_filter" jargon="broadband filter" descriptive="small white box" difficulty="difficult"/>
  <entity id="ethernet_cable" jargon="ethernet cable" descriptive="thick cable with the red ends"/>
  <entity id="lb_adsl_socket" jargon="ADSL socket" descriptive="grey square opening at the back" difficulty="difficult"/>
  <entity id="lb_broadband_light" jargon="broadband light" descriptive="second light from the left" difficulty="difficult"/>
  <entity id="lb_ethernet_light" jargon="ethernet light" descriptive="fourth light from the left" difficulty="difficult"/>
  <entity id="lb_ethernet_socket" jargon="Livebox's ethernet socket" descriptive="red square opening at the back" difficulty="difficult"/>
  <entity id="lb_power_light" jargon="power light" descriptive="first light from the left"/>
  <entity id="lb_power_socket" jargon="power socket" descriptive="small round hole at the back"/>
  <entity id="livebox" jargon="Livebox" descriptive="big white box with the lights"/>
  <entity id="pc_ethernet_socket" jargon="computer's ethernet socket" descriptive="wide square opening on the computer"/>
  <entity id="power_adaptor" jargon="power adaptor" descriptive="big black plug with the thin lead"/>
  <entity id="wall_phone_socket" jargon="wall phone socket" descriptive="small square opening in the wall"/>

  <user id="Novice" knows="power_adaptor"/>
  <user id="Int1" training="false"
   knows="ethernet_cable livebox power_adaptor wall_phone_socket"/>
  <user id="Int2"
   knows="ethernet_cable lb_power_light lb_power_socket livebox pc_ethernet_socket power_adaptor
          wall_phone_socket"/>
  <user id="Int3" training="false"
   knows="broadband_cable ethernet_cable lb_ethernet_light lb_ethernet_socket lb_power_light
          lb_power_socket livebox pc_ethernet_socket power_adaptor wall_phone_socket"/>
  <user id="Expert"
   knows="broadband_cable broadband_filter ethernet_cable lb_adsl_socket lb_broadband_light
          lb_ethernet_light lb_ethernet_socket lb_power_light lb_power_socket livebox
          pc_ethernet_socket power_adaptor wall_phone_socket"/>
</entities>
