<?xml version="1.0" encoding="UTF-8"?>
<!--
  Language understanding for errands, measured moves and two moves in a row. The priorities fall
  between those of understanding.xml. Names in capitals are free variables, and a set of
  Is(words,value) is a table to look words up in.
-->
<model trigger="u_u">
  <rule id="errands" priority="2">
    <case>
      <condition operator="or">
        <if var="u_u" relation="!says" value="(red|blue|landmark|circle)"/>
        <if var="u_u" relation="says" value="red * blue"/>
        <if var="u_u" relation="says" value="blue * red"/>
        <if var="u_u" relation="says" value="(see|why|did|where|when|who|if|is|are|or|before|after|green)"/>
        <if var="u_u" relation="says" value="(turn|rotate|left|forward(s)?|backward(s)?|the right)"/>
        <and>
          <if var="u_u" relation="says" value="(go|move) right"/>
          <if var="u_u" relation="!says" value="(go|move) right (over|up|back)? to"/>
        </and>
      </condition>
      <effect/>
    </case>
    <case>
      <condition>
        <if var="u_u" relation="says" value="red"/>
        <or>
          <if var="u_u" relation="says" value="(bring|take|carry|move|fetch|get|deliver) * (to|onto) (the)? (yellow)? (landmark|circle|spot|goal|target)"/>
          <if var="u_u" relation="says" value="(put|place|set|drop) * (on|onto|in|at) (the)? (yellow)? (landmark|circle|goal|target)"/>
        </or>
        <if var="u_u" relation="!says" value="(landmark|circle) * (and|then)"/>
      </condition>
      <effect><set var="a_u" value="Bring(RedObj)"/></effect>
    </case>
    <case>
      <condition>
        <if var="u_u" relation="says" value="blue"/>
        <or>
          <if var="u_u" relation="says" value="(bring|take|carry|move|fetch|get|deliver) * (to|onto) (the)? (yellow)? (landmark|circle|spot|goal|target)"/>
          <if var="u_u" relation="says" value="(put|place|set|drop) * (on|onto|in|at) (the)? (yellow)? (landmark|circle|goal|target)"/>
        </or>
        <if var="u_u" relation="!says" value="(landmark|circle) * (and|then)"/>
      </condition>
      <effect><set var="a_u" value="Bring(BlueObj)"/></effect>
    </case>
    <case>
      <condition>
        <if var="u_u" relation="says" value="(bring|take|carry|move|deliver) (it|that|this|the (object|cylinder|can)) (back|over)? to the (yellow)? (landmark|circle)"/>
        <if var="u_u" relation="!says" value="(red|blue|(landmark|circle) * (and|then))"/>
      </condition>
      <effect><set var="a_u" value="Bring(Other)"/></effect>
    </case>
    <case>
      <condition>
        <if var="Colour" relation="in" value="[Red, Blue]"/>
        <or>
          <if var="u_u" relation="says" value="(no|nope|sorry|actually) (bring|fetch) (me)? the {Colour}"/>
          <if var="u_u" relation="says" value="(bring|fetch) (me)? the {Colour} (one|object|cylinder|can)? instead"/>
        </or>
      </condition>
      <effect><set var="a_u" value="Instead({Colour}Obj)"/></effect>
    </case>
    <case>
      <condition>
        <if var="u_u" relation="says" value="(pick(up)?|take|grab|grasp|lift|fetch|bring|put|drop|release|then|(red|blue|landmark|circle) * and)"/>
      </condition>
      <effect/>
    </case>
    <case>
      <condition>
        <if var="u_u" relation="says" value="((go|walk|move|head|come) (right|straight|directly)? (over|up|back)? (to|toward(s)?)|approach|find|(look|search) for) (the)? red"/>
      </condition>
      <effect><set var="a_u" value="GoTo(RedObj)"/></effect>
    </case>
    <case>
      <condition>
        <if var="u_u" relation="says" value="((go|walk|move|head|come) (right|straight|directly)? (over|up|back)? (to|toward(s)?)|approach|find|(look|search) for) (the)? blue"/>
      </condition>
      <effect><set var="a_u" value="GoTo(BlueObj)"/></effect>
    </case>
    <case>
      <condition>
        <if var="u_u" relation="says" value="((go|walk|move|head|come|return) (right|straight|directly)? (over|up|back)? (to|toward(s)?)|approach|find) the (yellow)? (landmark|circle)"/>
      </condition>
      <effect><set var="a_u" value="GoTo(Landmark)"/></effect>
    </case>
    <case>
      <condition>
        <if var="Colour" relation="in" value="[Red, Blue]"/>
        <or>
          <if var="u_u" relation="says" value="(no|nope|sorry|actually|i (said|mean|meant)) (the)? {Colour}"/>
          <if var="u_u" relation="says" value="{Colour} (one|object|cylinder|can)? instead"/>
        </or>
      </condition>
      <effect><set var="a_u" value="Instead({Colour}Obj)"/></effect>
    </case>
  </rule>

  <!-- Each half is read as a step: a way, and no size, "a bit", digits or a round number. -->
  <rule id="two_moves" priority="2">
    <case>
      <condition>
        <if var="u_u" relation="says" value="(left|right|forward(s)?|straight|back|backward(s)?|around) * (and|then) * (left|right|forward(s)?|straight|back|backward(s)?|around)"/>
        <if var="u_u" relation="says" value="(turn|rotate|go|move|walk|step)"/>
        <if var="u_u" relation="!says" value="(see|why|did|where|when|who|if|is|or|before|after|until|look|arm(s)?|hand(s)?|head|red|blue|landmark|circle|it|object|pick|grab|put|drop|release)"/>
        <if var="u_u" relation="!says" value="(hundred|thousand|point|half|met(er|re)(s)?|m|inch(es)?|foot|feet|steps|times|twice|turn back|all right|right (now|here|there|away|ahead))"/>
        <if var="u_u" relation="!contains" value="-\d*"/>
        <if var="u_u" relation="!says" value="(left|right|forward(s)?|back|backward(s)?|around) * (left|right|forward(s)?|back|backward(s)?|around) * (left|right|forward(s)?|back|backward(s)?|around)"/>
        <if var="u_u" relation="says" value="{First} (and|then) {Second}"/>

        <if var="Way1" relation="in" value="[Is(left,Left), Is(right,Right), Is(around,Turn), Is(forward,Forward), Is(forwards,Forward), Is(straight,Forward), Is(back,Backward), Is(backward,Backward), Is(backwards,Backward)]"/>
        <if var="Way1" value="Is({Word1},{Direction1})"/>
        <if var="First" relation="says" value="{Word1}"/>
        <or>
          <and>
            <if var="First" relation="!says" value="(bit|little|slightly|small|*\d*|*teen|*ty|degree(s)?|cm|centimet*)"/>
            <if var="Step1" relation="in" value="[Move({Direction1})]"/>
          </and>
          <and>
            <if var="First" relation="says" value="(a (little)? bit|a little|slightly|small)"/>
            <if var="First" relation="!says" value="(around|*\d*|degree(s)?|cm|centimet*)"/>
            <if var="Step1" relation="in" value="[Move({Direction1},Short)]"/>
          </and>
          <and>
            <or>
              <and>
                <if var="Direction1" value="(Left|Right)"/>
                <if var="First" relation="says" value="* {Said1}( )?(°|degree(s)?)"/>
              </and>
              <and>
                <if var="Direction1" value="(Forward|Backward)"/>
                <if var="First" relation="says" value="* {Said1}( )?(cm|centimet(er|re)(s)?)"/>
              </and>
            </or>
            <if var="Size1" relation="in" value="[Is({Said1},{Said1}), Is(ten,10), Is(fifteen,15), Is(twenty,20), Is(thirty,30), Is(forty,40), Is(fifty,50), Is(sixty,60), Is(seventy,70), Is(eighty,80), Is(ninety,90)]"/>
            <if var="Size1" value="Is({Said1},{Amount1})"/>
            <if var="Amount1" value="\d(\d+)?"/>
            <if var="Amount1" relation="&gt;" value="0"/>
            <if var="Amount1" relation="&lt;" value="361"/>
            <if var="Step1" relation="in" value="[Move({Direction1},{Amount1})]"/>
          </and>
        </or>

        <if var="Way2" relation="in" value="[Is(left,Left), Is(right,Right), Is(around,Turn), Is(forward,Forward), Is(forwards,Forward), Is(straight,Forward), Is(back,Backward), Is(backward,Backward), Is(backwards,Backward)]"/>
        <if var="Way2" value="Is({Word2},{Direction2})"/>
        <if var="Second" relation="says" value="{Word2}"/>
        <or>
          <and>
            <if var="Second" relation="!says" value="(bit|little|slightly|small|*\d*|*teen|*ty|degree(s)?|cm|centimet*)"/>
            <if var="Step2" relation="in" value="[Move({Direction2})]"/>
          </and>
          <and>
            <if var="Second" relation="says" value="(a (little)? bit|a little|slightly|small)"/>
            <if var="Second" relation="!says" value="(around|*\d*|degree(s)?|cm|centimet*)"/>
            <if var="Step2" relation="in" value="[Move({Direction2},Short)]"/>
          </and>
          <and>
            <or>
              <and>
                <if var="Direction2" value="(Left|Right)"/>
                <if var="Second" relation="says" value="* {Said2}( )?(°|degree(s)?)"/>
              </and>
              <and>
                <if var="Direction2" value="(Forward|Backward)"/>
                <if var="Second" relation="says" value="* {Said2}( )?(cm|centimet(er|re)(s)?)"/>
              </and>
            </or>
            <if var="Size2" relation="in" value="[Is({Said2},{Said2}), Is(ten,10), Is(fifteen,15), Is(twenty,20), Is(thirty,30), Is(forty,40), Is(fifty,50), Is(sixty,60), Is(seventy,70), Is(eighty,80), Is(ninety,90)]"/>
            <if var="Size2" value="Is({Said2},{Amount2})"/>
            <if var="Amount2" value="\d(\d+)?"/>
            <if var="Amount2" relation="&gt;" value="0"/>
            <if var="Amount2" relation="&lt;" value="361"/>
            <if var="Step2" relation="in" value="[Move({Direction2},{Amount2})]"/>
          </and>
        </or>
      </condition>
      <effect><set var="a_u" value="{Step1} then {Step2}"/></effect>
    </case>
  </rule>

  <!-- The last case finds the direction and the amount. Those before it keep the usual names. -->
  <rule id="measured_moves" priority="7">
    <case>
      <condition><if var="Step" value="Move((Left|Right),30)"/></condition>
      <effect><set var="a_u" value="Move({Direction},Short)"/></effect>
    </case>
    <case>
      <condition><if var="Step" value="Move(Forward,10)"/></condition>
      <effect><set var="a_u" value="Move(Forward,Short)"/></effect>
    </case>
    <case>
      <condition><if var="Step" value="Move((Left|Right),60)"/></condition>
      <effect><set var="a_u" value="Move({Direction})"/></effect>
    </case>
    <case>
      <condition><if var="Step" value="Move((Left|Right),180)"/></condition>
      <effect><set var="a_u" value="Move(Turn)"/></effect>
    </case>
    <case>
      <condition>
        <if var="u_u" relation="says" value="(*°|*degree(s)?|*cm|*met(er|re)(s)?)"/>
        <if var="u_u" relation="!says" value="(thousand|point|minus|and a half|quarter|(four|five|six|seven|eight|nine|*teen|\d+) hundred|\d+ \d*)"/>
        <if var="u_u" relation="!contains" value="-\d*"/>
        <if var="Way" relation="in" value="[Is(left,Left), Is(anticlockwise,Left), Is(counterclockwise,Left), Is(right,Right), Is(clockwise,Right), Is(forward,Forward), Is(forwards,Forward), Is(straight,Forward), Is(ahead,Forward), Is(back,Backward), Is(backward,Backward), Is(backwards,Backward)]"/>
        <if var="Way" value="Is({Word},{Direction})"/>
        <if var="u_u" relation="says" value="{Word}"/>
        <if var="u_u" relation="!says" value="(anti|counter) {Word}"/>
        <or>
          <and>
            <if var="Direction" value="(Left|Right)"/>
            <if var="u_u" relation="says" value="* {Last}( )?(°|degree(s)?)"/>
          </and>
          <and>
            <if var="Direction" value="(Forward|Backward)"/>
            <if var="u_u" relation="says" value="* {Last}( )?(cm|centimet(er|re)(s)?)"/>
          </and>
        </or>
        <or>
          <and>
            <if var="Last" value="\d(\d+)?"/>
            <if var="u_u" relation="!says" value="hundred"/>
            <if var="Digits" relation="in" value="[Is({Last})]"/>
          </and>
          <!-- In words, the amount is put together from its three digits H, T and O. -->
          <and>
            <if var="Ending" relation="in" value="[Is(one,0,1), Is(two,0,2), Is(three,0,3), Is(four,0,4), Is(five,0,5), Is(six,0,6), Is(seven,0,7), Is(eight,0,8), Is(nine,0,9), Is(ten,1,0), Is(eleven,1,1), Is(twelve,1,2), Is(thirteen,1,3), Is(fourteen,1,4), Is(fifteen,1,5), Is(sixteen,1,6), Is(seventeen,1,7), Is(eighteen,1,8), Is(nineteen,1,9), Is(twenty,2,0), Is(thirty,3,0), Is(forty,4,0), Is(fifty,5,0), Is(sixty,6,0), Is(seventy,7,0), Is(eighty,8,0), Is(ninety,9,0), Is(hundred,0,0)]"/>
            <if var="Ending" value="Is({Last},{OwnTens},{O})"/>
            <or>
              <and>
                <if var="Tens" relation="in" value="[Is(twenty,2), Is(thirty,3), Is(forty,4), Is(fifty,5), Is(sixty,6), Is(seventy,7), Is(eighty,8), Is(ninety,9)]"/>
                <if var="Tens" value="Is({Ten},{T})"/>
                <if var="u_u" relation="says" value="{Ten} {Last}"/>
              </and>
              <and>
                <if var="u_u" relation="!says" value="(twen|thir|for|fif|six|seven|eigh|nine)ty {Last}"/>
                <if var="T" relation="in" value="[{OwnTens}]"/>
              </and>
            </or>
            <or>
              <and>
                <if var="u_u" relation="says" value="three (hundred|*ty)"/>
                <if var="H" relation="in" value="[3]"/>
              </and>
              <and>
                <if var="u_u" relation="says" value="two (hundred|*ty)"/>
                <if var="H" relation="in" value="[2]"/>
              </and>
              <and>
                <if var="u_u" relation="says" value="(hundred|one *ty)"/>
                <if var="u_u" relation="!says" value="(two|three) hundred"/>
                <if var="H" relation="in" value="[1]"/>
              </and>
              <and>
                <if var="u_u" relation="!says" value="(hundred|(one|two|three) *ty)"/>
                <if var="H" relation="in" value="[0]"/>
              </and>
            </or>
            <if var="Digits" relation="in" value="[Is({H}{T}{O})]"/>
          </and>
        </or>
        <if var="Digits" value="Is((00|0)?{Amount})"/>
        <if var="Amount" relation="&gt;" value="0"/>
        <if var="Amount" relation="&lt;" value="361"/>
        <if var="Step" relation="in" value="[Move({Direction},{Amount})]"/>
      </condition>
      <effect><set var="a_u" value="{Step}"/></effect>
    </case>
  </rule>

  <rule id="metres" priority="7">
    <case>
      <condition>
        <if var="u_u" relation="says" value="(met(er|re)(s)?|m)"/>
        <if var="u_u" relation="!says" value="(met(er|re)(s)?|m) (and|*\d*|*ty)"/>
        <if var="Way" relation="in" value="[Is(forward,Forward), Is(forwards,Forward), Is(back,Backward), Is(backward,Backward), Is(backwards,Backward)]"/>
        <if var="Way" value="Is({Word},{Direction})"/>
        <if var="u_u" relation="says" value="{Word}"/>
        <if var="Length" relation="in" value="[Is(half a,50), Is(0.5,50), Is(a,100), Is(one,100), Is(1,100), Is(1.5,150), Is(two,200), Is(2,200)]"/>
        <if var="Length" value="Is({Said},{Amount})"/>
        <if var="u_u" relation="says" value="({Word}|go|move|walk|by) {Said} (met(er|re)(s)?|m)"/>
      </condition>
      <effect><set var="a_u" value="Move({Direction},{Amount})"/></effect>
    </case>
  </rule>

  <!-- An amount that was not read must not become a step of the usual size. -->
  <rule id="other_amounts" priority="8">
    <case>
      <condition operator="or">
        <if var="u_u" relation="!says" value="(turn|rotate|spin|go|move|walk|step|left|right|forward(s)?|straight|ahead|back|backward(s)?)"/>
        <if var="u_u" relation="says" value="(turn|rotate|spin) (around|round)? (by)? (a|one)? (180(°)?|(one|hundred) (and)? eighty)"/>
      </condition>
      <effect/>
    </case>
    <case>
      <condition operator="or">
        <if var="u_u" relation="says" value="(°|degree(s)?|*\d*|cm|mm|*met(er|re)(s)?|inches|radians|*teen|(twen|thir|for|fif|six|seven|eigh|nine)ty|hundred)"/>
        <if var="u_u" relation="says" value="(twice|(two|three|four|five|six|seven|eight|nine|ten) (more)? (steps|times))"/>
      </condition>
      <effect><set var="a_u" value="Unclear(Amount)"/></effect>
    </case>
  </rule>
</model>
