<?xml version="1.0" encoding="UTF-8"?>
<!--
  Language understanding: each hypothesis in u_u becomes one dialogue act a_u.

  Patterns ignore letter case. (a|b) is a choice, (a)? is optional, and * is anything. Plain words
  and spaces work too, but these forms also see through quotes, hyphens and stray commas:

    *\bleft\b*      the word "left", anywhere
    turn\W+back     two words, one after the other
    put\b*\bdown    two words, with any others between them

  Within a rule the first case that holds is used; between rules, the lowest priority number wins.
  So "no, stop turning left" is Stop, though it also holds "no" and "left".

  These rules read only u_u and set only a_u, which lets them run in a node of their own.
-->
<model trigger="u_u">
  <!-- Whatever else an utterance holds, these must never set the robot moving. -->
  <rule id="not_a_request" priority="1">
    <case>
      <condition operator="or">
        <if var="u_u" relation="contains" value="*\b(stop|halt|freeze|wait|pause|whoa|enough|abort|cancel|quit|cease)\b*"/>
        <if var="u_u" relation="contains" value="*\b(hold\W+(on|it|still)|hang\W+on|(stand|keep)\W+still|stay|(do\W+not|don(\W)?t)\W+move)\b*"/>
      </condition>
      <effect><set var="a_u" value="Stop"/></effect>
    </case>
    <case>
      <condition operator="or">
        <if var="u_u" relation="contains" value="*\b(not|never|cannot|neither|nor|avoid|without|too\W+(far|much))\b*"/>
        <if var="u_u" relation="contains" value="*\b(do|does|did|is|are|ca|wo|must|need|(sh|c|w)ould)n(\W)?t\b*"/>
        <if var="u_u" relation="contains" value="*\bno\W+(more|further|need|going|moving|turning|walking|(left|right)\W+turn)\b*"/>
      </condition>
      <effect><set var="a_u" value="Disconfirm"/></effect>
    </case>
    <!-- Several instructions at once: doing only one of them could be the wrong one. -->
    <case>
      <condition>
        <if var="u_u" relation="contains" value="*\b(go|move|walk|turn|rotate|step|pick|take|grab|put|drop)\b*\b(and|then|or|before|after)\b*\b(go|move|walk|turn|rotate|step|pick|take|grab|put|drop|release)\b*"/>
        <if var="u_u" relation="!contains" value="*\bgo\W+(ahead\W+)?and\b*"/>
      </condition>
      <effect><set var="a_u" value="Other"/></effect>
    </case>
    <case>
      <condition operator="or">
        <if var="u_u" relation="contains" value="*\bleft\b*\b(and|then|or)\W+(right|forward(s)?|back)\b*"/>
        <if var="u_u" relation="contains" value="*\bright\W+(and|then|or)\W+(left|forward(s)?|back)\b*"/>
        <if var="u_u" relation="contains" value="*\b(forward|backward)(s)?\b*\b(left|(the|and|then)\W+right)\b*"/>
      </condition>
      <effect><set var="a_u" value="Other"/></effect>
    </case>
  </rule>

  <!-- Questions about what the robot sees. -->
  <rule id="questions" priority="2">
    <case>
      <condition>
        <if var="u_u" relation="!contains" value="*\b(you\W+(see|seeing|perceive|spot|find|notice)|see\W+(it|the|a|any(thing)?))\b*"/>
        <if var="u_u" relation="!contains" value="*\b(visible|in\W+(view|sight)|(is|are)\W+there|where\W+is|describe)\b*"/>
        <if var="u_u" relation="!contains" value="*\b(look(ing)?\W+(around|at)|(take|have)\W+a\W+look)\b*"/>
        <if var="u_u" relation="!contains" value="*\bwhat(s)?\b*\b(there|in\W+front|ahead|around)\b*"/>
      </condition>
      <effect/>
    </case>
    <case>
      <condition operator="or">
        <if var="u_u" relation="contains" value="*\b(what(s)?|which|anything|something|describe|look\W+around|a\W+look)\b*"/>
        <if var="u_u" relation="contains" value="*\bcan\W+you\W+see\W+(it|the\W+object)\b*"/>
        <and>
          <if var="u_u" relation="contains" value="*\bred\b*"/>
          <if var="u_u" relation="contains" value="*\bblue\b*"/>
        </and>
      </condition>
      <effect><set var="a_u" value="WhatDoYouSee"/></effect>
    </case>
    <case>
      <condition><if var="u_u" relation="contains" value="*\bred\b*"/></condition>
      <effect><set var="a_u" value="DoYouSee(RedObj)"/></effect>
    </case>
    <case>
      <condition><if var="u_u" relation="contains" value="*\bblue\b*"/></condition>
      <effect><set var="a_u" value="DoYouSee(BlueObj)"/></effect>
    </case>
    <case>
      <condition>
        <if var="u_u" relation="contains" value="*\b(it|that|this|object(s)?|cylinder|one|thing|(the|a|food)\W+can)\b*"/>
        <if var="u_u" relation="!contains" value="*\b(landmark|wall|yellow|green)\b*"/>
      </condition>
      <effect><set var="a_u" value="DoYouSee(Other)"/></effect>
    </case>
    <case>
      <effect><set var="a_u" value="Other"/></effect>
    </case>
  </rule>

  <!-- Putting down and picking up. "Take" needs an object, or it may be "take a step". -->
  <rule id="hands" priority="3">
    <case>
      <condition operator="or">
        <if var="u_u" relation="contains" value="*\b(release|drop|let\W+go|let\W+(it|that|the\b*)\W+go|leave\W+it|open\W+your\W+hand(s)?)\b*"/>
        <if var="u_u" relation="contains" value="*\b(put|set|place|lay|leave)\b*\b(down|here|there|on|onto|back)\b*"/>
      </condition>
      <effect><set var="a_u" value="Release"/></effect>
    </case>
    <case>
      <condition>
        <if var="u_u" relation="!contains" value="*\b(pick(up)?|grab|grasp|lift|collect|(take|fetch|go\W+get)\W+(it|that|this))\b*"/>
        <if var="u_u" relation="!contains" value="*\b(take|get|fetch|bring)\b*\b(red|blue|object|cylinder|can|thing|item|feet)\b*"/>
      </condition>
      <effect/>
    </case>
    <case>
      <condition operator="or">
        <and>
          <if var="u_u" relation="contains" value="*\bred\b*"/>
          <if var="u_u" relation="contains" value="*\bblue\b*"/>
        </and>
        <if var="u_u" relation="contains" value="*\b(green|yellow|landmark|wall)\b*"/>
      </condition>
      <effect><set var="a_u" value="Other"/></effect>
    </case>
    <case>
      <condition><if var="u_u" relation="contains" value="*\b(feet|foot)\b*"/></condition>
      <effect><set var="a_u" value="PickUp(AtFeet)"/></effect>
    </case>
    <case>
      <condition><if var="u_u" relation="contains" value="*\bred\b*"/></condition>
      <effect><set var="a_u" value="PickUp(RedObj)"/></effect>
    </case>
    <case>
      <condition><if var="u_u" relation="contains" value="*\bblue\b*"/></condition>
      <effect><set var="a_u" value="PickUp(BlueObj)"/></effect>
    </case>
    <case>
      <effect><set var="a_u" value="PickUp(Other)"/></effect>
    </case>
  </rule>

  <!-- Other uses of the words for directions. -->
  <rule id="not_a_plain_move" priority="4">
    <case>
      <condition>
        <if var="u_u" relation="!contains" value="*\b(left|right|back|forward(s)?|ahead|straight|(a)?round|closer)\b*"/>
      </condition>
      <effect/>
    </case>
    <case>
      <condition>
        <if var="u_u" relation="contains" value="*\b(why|did|where|when|who|if|look|raise|wave|arm(s)?|hand(s)?|your\W+((left|right)\W+)?head|leg|foot)\b*"/>
      </condition>
      <effect><set var="a_u" value="Other"/></effect>
    </case>
    <case>
      <condition>
        <if var="u_u" relation="contains" value="*\b(go|move|moving|walk|turn|rotate|spin|step|head|face|come)(ing)?\b*"/>
      </condition>
      <effect/>
    </case>
    <case>
      <condition>
        <if var="u_u" relation="contains" value="*\b(all|that(\W)?s|that\W+is|you(\W)?re|you\W+are)\W+right\b*"/>
        <if var="u_u" relation="!contains" value="*\b(left|back|forward(s)?|ahead|straight|to\W+the\W+right)\b*"/>
      </condition>
      <effect><set var="a_u" value="Confirm"/></effect>
    </case>
    <case>
      <condition>
        <if var="u_u" relation="contains" value="*\b(i|my|we|he|she|they|it|is|are|was|were|has|have|the\b*\bone|welcome)\b*"/>
      </condition>
      <effect><set var="a_u" value="Other"/></effect>
    </case>
  </rule>

  <rule id="turning_round" priority="5">
    <case>
      <condition operator="or">
        <if var="u_u" relation="contains" value="*\b(turn|rotate|spin)\b*\b(a)?round\b*"/>
        <if var="u_u" relation="contains" value="*\b(turn\W+back|u(\W+)?turn|about\W+(face|turn)|half\W+(a\W+)?turn|other\W+way\W+round)\b*"/>
        <if var="u_u" relation="contains" value="*\b(180|(one|hundred)\W+(and\W+)?eighty|face\W+the\W+(other\W+way|opposite))\b*"/>
      </condition>
      <effect><set var="a_u" value="Move(Turn)"/></effect>
    </case>
  </rule>

  <rule id="short_moves" priority="6">
    <case>
      <condition>
        <if var="u_u" relation="!contains" value="*\b(bit|little|slight(ly)?|small|short|tiny|tad|touch|inch|nudge|half|closer)\b*"/>
        <if var="u_u" relation="!contains" value="*\b(thirty|twenty|fifteen|ten|five|30|20|15|10|5)(\W+)?(°|degree|cm|centimet)*"/>
      </condition>
      <effect/>
    </case>
    <case>
      <condition>
        <if var="u_u" relation="contains" value="*\b(left|leftward(s)?|(anti|counter)(\W+)?clockwise)\b*"/>
      </condition>
      <effect><set var="a_u" value="Move(Left,Short)"/></effect>
    </case>
    <case>
      <condition operator="or">
        <if var="u_u" relation="contains" value="*\b(turn|turning|rotate|spin|face|veer|the|your|degrees)\W+right\b*"/>
        <if var="u_u" relation="contains" value="*\b(rightward(s)?|clockwise)\b*"/>
      </condition>
      <effect><set var="a_u" value="Move(Right,Short)"/></effect>
    </case>
    <case>
      <condition>
        <if var="u_u" relation="contains" value="*\b(back|backward(s)?|backup|reverse|retreat)\b*"/>
      </condition>
      <effect><set var="a_u" value="Move(Backward,Short)"/></effect>
    </case>
    <case>
      <condition operator="or">
        <if var="u_u" relation="contains" value="*\b(forward(s)?|straight|ahead|onward(s)?|advance|proceed|closer|nearer)\b*"/>
        <if var="u_u" relation="contains" value="*\b(further|farther|step)\b*"/>
      </condition>
      <effect><set var="a_u" value="Move(Forward,Short)"/></effect>
    </case>
    <case>
      <condition><if var="u_u" relation="contains" value="*\bright\b*"/></condition>
      <effect><set var="a_u" value="Move(Right,Short)"/></effect>
    </case>
  </rule>

  <!-- Left and right are turns. A "right" that may mean something else comes last. -->
  <rule id="moves" priority="7">
    <case>
      <condition>
        <if var="u_u" relation="contains" value="*\b(left|leftward(s)?|(anti|counter)(\W+)?clockwise)\b*"/>
      </condition>
      <effect><set var="a_u" value="Move(Left)"/></effect>
    </case>
    <case>
      <condition operator="or">
        <if var="u_u" relation="contains" value="*\b(turn|turning|rotate|spin|face|veer|the|your|degrees)\W+right\b*"/>
        <if var="u_u" relation="contains" value="*\b(rightward(s)?|clockwise)\b*"/>
      </condition>
      <effect><set var="a_u" value="Move(Right)"/></effect>
    </case>
    <case>
      <condition>
        <if var="u_u" relation="contains" value="*\b(back|backward(s)?|backup|reverse|retreat)\b*"/>
      </condition>
      <effect><set var="a_u" value="Move(Backward)"/></effect>
    </case>
    <!-- Just after a question this means yes. The user action model decides. -->
    <case>
      <condition><if var="u_u" relation="contains" value="*\bgo\W+(right\W+)?ahead\b*"/></condition>
      <effect prob="0.7"><set var="a_u" value="Move(Forward)"/></effect>
      <effect prob="0.3"><set var="a_u" value="Confirm"/></effect>
    </case>
    <case>
      <condition operator="or">
        <if var="u_u" relation="contains" value="*\b(forward(s)?|straight|ahead|onward(s)?|advance|proceed|closer|nearer)\b*"/>
        <if var="u_u" relation="contains" value="*\b(keep\W+walking|walk\W+on)\b*"/>
        <if var="u_u" value="(\W+)?(please\W+)?(walk|go|move)(\W+)?"/>
      </condition>
      <effect><set var="a_u" value="Move(Forward)"/></effect>
    </case>
    <case>
      <condition>
        <if var="u_u" relation="contains" value="*\bright\W+(now|here|there|away)\b*"/>
      </condition>
      <effect/>
    </case>
    <!-- Alone it is rarely a yes, but often enough to ask again after a question. -->
    <case>
      <condition><if var="u_u" value="(\W+)?right(\W+)?"/></condition>
      <effect prob="0.95"><set var="a_u" value="Move(Right)"/></effect>
      <effect prob="0.05"><set var="a_u" value="Confirm"/></effect>
    </case>
    <case>
      <condition><if var="u_u" relation="contains" value="*\bright\b*"/></condition>
      <effect><set var="a_u" value="Move(Right)"/></effect>
    </case>
  </rule>

  <rule id="conversation" priority="8">
    <case>
      <condition>
        <if var="u_u" relation="contains" value="*\b((good)?bye|farewell|see\W+you|good(\W+)?night|(that\W+is|that(\W)?s)\W+all)\b*"/>
      </condition>
      <effect><set var="a_u" value="Closing"/></effect>
    </case>
    <case>
      <condition>
        <if var="u_u" relation="contains" value="*\b(hi|hello|hey|hiya|howdy|greetings|good\W+(morning|afternoon|evening|day))\b*"/>
      </condition>
      <effect><set var="a_u" value="Greeting"/></effect>
    </case>
    <!-- "The red one" answers "Which one do you mean?", whatever the request was. -->
    <case>
      <condition>
        <if var="u_u" relation="contains" value="*\bred\b*"/>
        <if var="u_u" relation="!contains" value="*\b(blue|go|move|walk|turn|to|is|are|i)\b*"/>
      </condition>
      <effect prob="0.6"><set var="a_u" value="PickUp(RedObj)"/></effect>
      <effect prob="0.4"><set var="a_u" value="DoYouSee(RedObj)"/></effect>
    </case>
    <case>
      <condition>
        <if var="u_u" relation="contains" value="*\bblue\b*"/>
        <if var="u_u" relation="!contains" value="*\b(red|go|move|walk|turn|to|is|are|i)\b*"/>
      </condition>
      <effect prob="0.6"><set var="a_u" value="PickUp(BlueObj)"/></effect>
      <effect prob="0.4"><set var="a_u" value="DoYouSee(BlueObj)"/></effect>
    </case>
    <case>
      <condition>
        <if var="u_u" relation="contains" value="*\b(no|nope|nah|wrong|incorrect|negative)\b*"/>
      </condition>
      <effect><set var="a_u" value="Disconfirm"/></effect>
    </case>
    <!-- The last move may be more than is wanted, so this is never certain. -->
    <case>
      <condition><if var="u_u" relation="contains" value="*\b(bit|little)\W+more\b*"/></condition>
      <effect prob="0.5"><set var="a_u" value="RepeatLast"/></effect>
      <effect prob="0.5"><set var="a_u" value="Other"/></effect>
    </case>
    <case>
      <condition>
        <or>
          <if var="u_u" relation="contains" value="*\b(again|repeat|(once|one)\W+more|another\W+(one|step|time)|the\W+same)\b*"/>
          <if var="u_u" relation="contains" value="*\b(keep\W+going|continue|carry\W+on|go\W+on)\b*"/>
        </or>
        <if var="u_u" relation="!contains" value="*\b(say|said|tell)\b*"/>
      </condition>
      <effect><set var="a_u" value="RepeatLast"/></effect>
    </case>
    <case>
      <condition operator="or">
        <if var="u_u" relation="contains" value="*\b(yes|yeah|yep|yup|ok|okay|alright|sure|correct|exactly)\b*"/>
        <if var="u_u" relation="contains" value="*\b(absolutely|indeed|do\W+it|please\W+do|go\W+for\W+it|of\W+course)\b*"/>
        <and>
          <if var="u_u" relation="contains" value="*\b(great|perfect|good|fine)\b*"/>
          <if var="u_u" relation="!contains" value="*\b(job|work|robot)\b*"/>
        </and>
      </condition>
      <effect><set var="a_u" value="Confirm"/></effect>
    </case>
    <case>
      <condition>
        <if var="u_u" relation="contains" value="*\b(thank(s)?|cheers|well\W+done|(good|great)\W+(job|work|robot)|nice|cool|i\W+see|got\W+it|uh\W+huh)\b*"/>
      </condition>
      <effect><set var="a_u" value="Grounding"/></effect>
    </case>
    <case>
      <condition><if var="u_u" relation="!=" value="None"/></condition>
      <effect><set var="a_u" value="Other"/></effect>
    </case>
  </rule>
</model>
