<?xml version="1.0" encoding="UTF-8"?>
<!--
  Language understanding: each hypothesis in u_u becomes one dialogue act a_u.

  "says" finds whole words, whatever the letter case or punctuation. (a|b) is a choice, (a)? is
  optional, and "put (*)? down" allows any words in between.

  Within a rule the first case that holds is used; between rules, the lowest priority number wins.
  So "no, stop turning left" is Stop, though it also holds "no" and "left".

  These rules read only u_u and set only a_u, which lets them run in a node of their own.
-->
<model trigger="u_u">
  <!-- Whatever else an utterance holds, these must never set the robot moving. -->
  <rule id="not_a_request" priority="1">
    <case>
      <condition operator="or">
        <if var="u_u" relation="says" value="(stop|halt|freeze|wait|pause|whoa|enough|abort|cancel|quit|cease)"/>
        <if var="u_u" relation="says" value="(hold (on|it|still)|hang on|(stand|keep) still|stay|(do not|don(')?t) move)"/>
      </condition>
      <effect><set var="a_u" value="Stop"/></effect>
    </case>
    <!-- Questions about the terms in terms.xml. They may hold a "not". -->
    <case>
      <condition operator="or">
        <if var="u_u" relation="says" value="(what(s|'s| is| are)|mean by|explain|which) (a|the|your)? landmark(s)?"/>
        <if var="u_u" relation="says" value="what (does|does a|does the|a|the|your) landmark (mean|is)"/>
      </condition>
      <effect><set var="a_u" value="WhatIs(landmark)"/></effect>
    </case>
    <case>
      <condition operator="or">
        <if var="u_u" relation="says" value="(what(s|'s| is| are)|mean by|explain|which) (a|the|your)? marker(s)?"/>
        <if var="u_u" relation="says" value="what (does|does a|does the|a|the|your) marker (mean|is)"/>
      </condition>
      <effect><set var="a_u" value="WhatIs(marker)"/></effect>
    </case>
    <case>
      <condition operator="or">
        <if var="u_u" relation="says" value="(what(s|'s| is| are)|mean by|explain|which) (a|the|your)? (head sensor|sensor)(s)?"/>
        <if var="u_u" relation="says" value="what (does|does a|does the|a|the|your) (head sensor|sensor) (mean|is)"/>
      </condition>
      <effect><set var="a_u" value="WhatIs(head_sensor)"/></effect>
    </case>
    <case>
      <condition operator="or">
        <if var="u_u" relation="says" value="(not|never|cannot|neither|nor|avoid|without|too (far|much))"/>
        <if var="u_u" relation="says" value="(do|does|did|is|are|ca|wo|must|need|(sh|c|w)ould)n(')?t"/>
        <if var="u_u" relation="says" value="no (more|further|need|going|moving|turning|walking|(left|right) turn)"/>
      </condition>
      <effect><set var="a_u" value="Disconfirm"/></effect>
    </case>
  </rule>

  <!-- Any that goal-words.xml has not read: doing only one of them could be the wrong one. -->
  <rule id="several_instructions" priority="3">
    <case>
      <condition>
        <if var="u_u" relation="says" value="(go|move|walk|turn|rotate|step|pick|take|grab|put|drop) (*)? (and|then|or|before|after) (*)? (go|move|walk|turn|rotate|step|pick|take|grab|put|drop|release)"/>
        <if var="u_u" relation="!says" value="go (ahead)? and"/>
      </condition>
      <effect><set var="a_u" value="Other"/></effect>
    </case>
    <case>
      <condition operator="or">
        <if var="u_u" relation="says" value="left (*)? (and|then|or) (right|forward(s)?|back)"/>
        <if var="u_u" relation="says" value="right (and|then|or) (left|forward(s)?|back)"/>
        <if var="u_u" relation="says" value="(forward|backward)(s)? (*)? (left|(the|and|then) right)"/>
      </condition>
      <effect><set var="a_u" value="Other"/></effect>
    </case>
  </rule>

  <!-- Questions about what the robot sees. -->
  <rule id="questions" priority="4">
    <case>
      <condition>
        <if var="u_u" relation="!says" value="(you (see|seeing|perceive|spot|find|notice)|see (it|the|a|any(thing)?))"/>
        <if var="u_u" relation="!says" value="(visible|in (view|sight)|(is|are) there|where is|describe)"/>
        <if var="u_u" relation="!says" value="(look(ing)? (around|at)|(take|have) a look)"/>
        <if var="u_u" relation="!says" value="what(s)? (*)? (there|in front|ahead|around)"/>
      </condition>
      <effect/>
    </case>
    <case>
      <condition operator="or">
        <if var="u_u" relation="says" value="(what(s)?|which|anything|something|describe|look around|a look)"/>
        <if var="u_u" relation="says" value="can you see (it|the object)"/>
        <and>
          <if var="u_u" relation="says" value="red"/>
          <if var="u_u" relation="says" value="blue"/>
        </and>
      </condition>
      <effect><set var="a_u" value="WhatDoYouSee"/></effect>
    </case>
    <case>
      <condition><if var="u_u" relation="says" value="red"/></condition>
      <effect><set var="a_u" value="DoYouSee(RedObj)"/></effect>
    </case>
    <case>
      <condition><if var="u_u" relation="says" value="blue"/></condition>
      <effect><set var="a_u" value="DoYouSee(BlueObj)"/></effect>
    </case>
    <case>
      <condition>
        <if var="u_u" relation="says" value="(it|that|this|object(s)?|cylinder|one|thing|(the|a|food) can)"/>
        <if var="u_u" relation="!says" value="(landmark|wall|yellow|green)"/>
      </condition>
      <effect><set var="a_u" value="DoYouSee(Other)"/></effect>
    </case>
    <case>
      <effect><set var="a_u" value="Other"/></effect>
    </case>
  </rule>

  <!-- Putting down and picking up. "Take" needs an object, or it may be "take a step". -->
  <rule id="hands" priority="5">
    <case>
      <condition operator="or">
        <if var="u_u" relation="says" value="(release|drop|let go|let (it|that|the *) go|leave it|open your hand(s)?)"/>
        <if var="u_u" relation="says" value="(put|set|place|lay|leave) (*)? (down|here|there|on|onto|back)"/>
      </condition>
      <effect><set var="a_u" value="Release"/></effect>
    </case>
    <case>
      <condition>
        <if var="u_u" relation="!says" value="(pick(up)?|grab|grasp|lift|collect|(take|fetch|go get) (it|that|this))"/>
        <if var="u_u" relation="!says" value="(take|get|fetch|bring) (*)? (red|blue|object|cylinder|can|thing|item|feet)"/>
      </condition>
      <effect/>
    </case>
    <case>
      <condition operator="or">
        <and>
          <if var="u_u" relation="says" value="red"/>
          <if var="u_u" relation="says" value="blue"/>
        </and>
        <if var="u_u" relation="says" value="(green|yellow|landmark|wall)"/>
      </condition>
      <effect><set var="a_u" value="Other"/></effect>
    </case>
    <case>
      <condition><if var="u_u" relation="says" value="(feet|foot)"/></condition>
      <effect><set var="a_u" value="PickUp(AtFeet)"/></effect>
    </case>
    <case>
      <condition><if var="u_u" relation="says" value="red"/></condition>
      <effect><set var="a_u" value="PickUp(RedObj)"/></effect>
    </case>
    <case>
      <condition><if var="u_u" relation="says" value="blue"/></condition>
      <effect><set var="a_u" value="PickUp(BlueObj)"/></effect>
    </case>
    <case>
      <effect><set var="a_u" value="PickUp(Other)"/></effect>
    </case>
  </rule>

  <!-- Other uses of the words for directions. -->
  <rule id="not_a_plain_move" priority="6">
    <case>
      <condition>
        <if var="u_u" relation="!says" value="(left|right|back|forward(s)?|ahead|straight|(a)?round|closer)"/>
      </condition>
      <effect/>
    </case>
    <case>
      <condition>
        <if var="u_u" relation="says" value="(why|did|where|when|who|if|look|raise|wave|arm(s)?|hand(s)?|your ((left|right))? head|leg|foot|sideways|sidestep)"/>
      </condition>
      <effect><set var="a_u" value="Other"/></effect>
    </case>
    <case>
      <condition>
        <if var="u_u" relation="says" value="(go|move|moving|walk|turn|rotate|spin|step|head|face|come)(ing)?"/>
      </condition>
      <effect/>
    </case>
    <case>
      <condition>
        <if var="u_u" relation="says" value="(all|that(')?s|that is|you(')?re|you are) right"/>
        <if var="u_u" relation="!says" value="(left|back|forward(s)?|ahead|straight|to the right)"/>
      </condition>
      <effect><set var="a_u" value="Confirm"/></effect>
    </case>
    <case>
      <condition>
        <if var="u_u" relation="says" value="(i|my|we|he|she|they|it|is|are|was|were|has|have|the (*)? one|welcome)"/>
      </condition>
      <effect><set var="a_u" value="Other"/></effect>
    </case>
  </rule>

  <rule id="turning_round" priority="9">
    <case>
      <condition operator="or">
        <if var="u_u" relation="says" value="(turn|rotate|spin) (*)? (a)?round"/>
        <if var="u_u" relation="says" value="(turn back|u(-)?turn|about (face|turn)|half (a)? turn|other way round)"/>
        <if var="u_u" relation="says" value="(180|(one|hundred) (and)? eighty|face the (other way|opposite))"/>
      </condition>
      <effect><set var="a_u" value="Move(Turn)"/></effect>
    </case>
  </rule>

  <rule id="short_moves" priority="10">
    <case>
      <condition>
        <if var="u_u" relation="!says" value="(bit|little|slight(ly)?|small|short|tiny|tad|touch|inch|nudge|half|closer)"/>
      </condition>
      <effect/>
    </case>
    <case>
      <condition>
        <if var="u_u" relation="says" value="(left|leftward(s)?|(anti|counter)(-)?clockwise)"/>
      </condition>
      <effect><set var="a_u" value="Move(Left,Short)"/></effect>
    </case>
    <case>
      <condition operator="or">
        <if var="u_u" relation="says" value="(turn|turning|rotate|spin|face|veer|the|your|degrees) right"/>
        <if var="u_u" relation="says" value="(rightward(s)?|clockwise)"/>
      </condition>
      <effect><set var="a_u" value="Move(Right,Short)"/></effect>
    </case>
    <case>
      <condition>
        <if var="u_u" relation="says" value="(back|backward(s)?|backup|reverse|retreat)"/>
      </condition>
      <effect><set var="a_u" value="Move(Backward,Short)"/></effect>
    </case>
    <case>
      <condition operator="or">
        <if var="u_u" relation="says" value="(forward(s)?|straight|ahead|onward(s)?|advance|proceed|closer|nearer)"/>
        <if var="u_u" relation="says" value="(further|farther|step)"/>
      </condition>
      <effect><set var="a_u" value="Move(Forward,Short)"/></effect>
    </case>
    <case>
      <condition><if var="u_u" relation="says" value="right"/></condition>
      <effect><set var="a_u" value="Move(Right,Short)"/></effect>
    </case>
  </rule>

  <!-- Left and right are turns. A "right" that may mean something else comes last. -->
  <rule id="moves" priority="11">
    <case>
      <condition>
        <if var="u_u" relation="says" value="(left|leftward(s)?|(anti|counter)(-)?clockwise)"/>
      </condition>
      <effect><set var="a_u" value="Move(Left)"/></effect>
    </case>
    <case>
      <condition operator="or">
        <if var="u_u" relation="says" value="(turn|turning|rotate|spin|face|veer|the|your|degrees) right"/>
        <if var="u_u" relation="says" value="(rightward(s)?|clockwise)"/>
      </condition>
      <effect><set var="a_u" value="Move(Right)"/></effect>
    </case>
    <case>
      <condition>
        <if var="u_u" relation="says" value="(back|backward(s)?|backup|reverse|retreat)"/>
      </condition>
      <effect><set var="a_u" value="Move(Backward)"/></effect>
    </case>
    <!-- Just after a question this means yes. The user action model decides. -->
    <case>
      <condition><if var="u_u" relation="says" value="go (right)? ahead"/></condition>
      <effect prob="0.55"><set var="a_u" value="Move(Forward)"/></effect>
      <effect prob="0.45"><set var="a_u" value="Confirm"/></effect>
    </case>
    <case>
      <condition operator="or">
        <if var="u_u" relation="says" value="(forward(s)?|straight|ahead|onward(s)?|advance|proceed|closer|nearer)"/>
        <if var="u_u" relation="says" value="(keep walking|walk on)"/>
        <if var="u_u" value="(\W+)?(please\W+)?(walk|go|move)(\W+)?"/>
      </condition>
      <effect><set var="a_u" value="Move(Forward)"/></effect>
    </case>
    <case>
      <condition>
        <if var="u_u" relation="says" value="right (now|here|there|away)"/>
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
      <condition><if var="u_u" relation="says" value="right"/></condition>
      <effect><set var="a_u" value="Move(Right)"/></effect>
    </case>
  </rule>

  <rule id="conversation" priority="12">
    <case>
      <condition>
        <if var="u_u" relation="says" value="((good)?bye|farewell|see you|good(-)?night|(that is|that(')?s) all)"/>
      </condition>
      <effect><set var="a_u" value="Closing"/></effect>
    </case>
    <case>
      <condition>
        <if var="u_u" relation="says" value="(hi|hello|hey|hiya|howdy|greetings|good (morning|afternoon|evening|day))"/>
      </condition>
      <effect><set var="a_u" value="Greeting"/></effect>
    </case>
    <!-- "The red one" answers "Which one do you mean?", whatever the request was. -->
    <case>
      <condition>
        <if var="u_u" relation="says" value="red"/>
        <if var="u_u" relation="!says" value="(blue|go|move|walk|turn|to|is|are|i)"/>
      </condition>
      <effect prob="0.6"><set var="a_u" value="PickUp(RedObj)"/></effect>
      <effect prob="0.4"><set var="a_u" value="DoYouSee(RedObj)"/></effect>
    </case>
    <case>
      <condition>
        <if var="u_u" relation="says" value="blue"/>
        <if var="u_u" relation="!says" value="(red|go|move|walk|turn|to|is|are|i)"/>
      </condition>
      <effect prob="0.6"><set var="a_u" value="PickUp(BlueObj)"/></effect>
      <effect prob="0.4"><set var="a_u" value="DoYouSee(BlueObj)"/></effect>
    </case>
    <case>
      <condition>
        <if var="u_u" relation="says" value="(no|nope|nah|wrong|incorrect|negative)"/>
      </condition>
      <effect><set var="a_u" value="Disconfirm"/></effect>
    </case>
    <!-- The last move may be more than is wanted, so this is never certain. -->
    <case>
      <condition><if var="u_u" relation="says" value="(bit|little) more"/></condition>
      <effect prob="0.5"><set var="a_u" value="RepeatLast"/></effect>
      <effect prob="0.5"><set var="a_u" value="Other"/></effect>
    </case>
    <case>
      <condition>
        <or>
          <if var="u_u" relation="says" value="(again|repeat|(once|one) more|another (one|step|time)|the same)"/>
          <if var="u_u" relation="says" value="(keep going|continue|carry on|go on|resume)"/>
        </or>
        <if var="u_u" relation="!says" value="(say|said|tell)"/>
      </condition>
      <effect><set var="a_u" value="RepeatLast"/></effect>
    </case>
    <case>
      <condition operator="or">
        <if var="u_u" relation="says" value="(yes|yeah|yep|yup|ok|okay|alright|sure|correct|exactly)"/>
        <if var="u_u" relation="says" value="(absolutely|indeed|do it|please do|go for it|of course)"/>
        <and>
          <if var="u_u" relation="says" value="(great|perfect|good|fine)"/>
          <if var="u_u" relation="!says" value="(job|work|robot)"/>
        </and>
      </condition>
      <effect><set var="a_u" value="Confirm"/></effect>
    </case>
    <case>
      <condition>
        <if var="u_u" relation="says" value="(thank(s)?|cheers|well done|(good|great) (job|work|robot)|nice|cool|i see|got it|uh huh)"/>
      </condition>
      <effect><set var="a_u" value="Grounding"/></effect>
    </case>
    <case>
      <condition><if var="u_u" relation="!=" value="None"/></condition>
      <effect><set var="a_u" value="Other"/></effect>
    </case>
  </rule>
</model>
