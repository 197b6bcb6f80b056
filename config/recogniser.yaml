# Made by `learn recogniser`; docs/study.md has the keys.
version: 1
source: Eight dialogues of the Wizard-of-Oz corpus that Pierre Lison collected at the University of
  Oslo
turns: 706
missed: 0.213
misheard: 0.127
between_speakers: 0.031
when_repeated: -0.046
right:
  any: [0.698, 0.124]
  Confirm: [0.883, 0.097]
  Disconfirm: [0.875, 0.053]
  Move(Forward): [0.84, 0.107]
  Move(Forward,Short): [0.66, 0.106]
  Move(Left): [0.777, 0.128]
  Move(Right): [0.744, 0.132]
  Move(Right,Short): [0.642, 0.135]
  WhatDoYouSee: [0.755, 0.144]
wrong:
  acts: {Greeting: 10, Confirm: 9, Move(Forward): 8, PickUp(Other): 5, Move(Left): 4, Disconfirm: 3,
    Move(Backward): 3, Move(Right): 3, 'Move(Left,Short)': 2, RepeatLast: 2, Stop: 2, Closing: 1,
    'Move(Forward,Short)': 1}
  confidence:
    any: [0.579, 0.195]
    Greeting: [0.481, 0.166]
confusions:
  Closing: {PickUp(Other): 1}
  Confirm: {Move(Left): 1, RepeatLast: 1}
  Move(Forward): {Greeting: 2, Move(Backward): 1, PickUp(Other): 1}
  Move(Forward,Short): {Move(Forward): 5, Confirm: 2, Greeting: 2, Closing: 1, 'Move(Left,Short)': 1}
  Move(Left): {Move(Forward): 2, PickUp(Other): 1}
  Move(Left,Short): {Confirm: 3, Move(Left): 2, Greeting: 1}
  Move(Right): {Confirm: 1, Greeting: 1, RepeatLast: 1, Stop: 1}
  Move(Right,Short): {Move(Right): 3, Confirm: 1, Greeting: 1, 'Move(Forward,Short)': 1}
  Move(Turn): {Disconfirm: 2, Greeting: 2, Confirm: 1, Move(Backward): 1, Move(Forward): 1, PickUp(Other): 1}
  PickUp(BlueObj): {Move(Left): 1}
  Release: {Confirm: 1}
  WhatDoYouSee: {Disconfirm: 1, Greeting: 1, Move(Backward): 1, 'Move(Left,Short)': 1, PickUp(Other): 1,
    Stop: 1}
moving:
  acts: {PickUp(Other): 59, Greeting: 17, Move(Left): 13, Confirm: 10, Stop: 9, Move(Backward): 8,
    Closing: 5, Disconfirm: 2, Move(Right): 2, 'Move(Left,Short)': 1, PickUp(BlueObj): 1, PickUp(RedObj): 1}
  confidence:
    any: [0.519, 0.136]
    Confirm: [0.544, 0.138]
    Greeting: [0.458, 0.125]
    Move(Left): [0.416, 0.111]
    PickUp(Other): [0.557, 0.075]
  per_second: 0.1178
still:
  acts: {Confirm: 30, PickUp(Other): 17, Greeting: 16, Move(Left): 15, Move(Right): 11, Disconfirm: 10,
    Closing: 8, Move(Forward): 6, Move(Backward): 5, Stop: 5, Release: 4, RepeatLast: 4, Move(Turn): 2,
    DoYouSee(Other): 1, DoYouSee(RedObj): 1, 'Move(Backward,Short)': 1, 'Move(Left,Short)': 1, PickUp(BlueObj): 1,
    WhatDoYouSee: 1}
  confidence:
    any: [0.526, 0.149]
    Confirm: [0.629, 0.217]
    Disconfirm: [0.652, 0.173]
    Greeting: [0.528, 0.17]
    Move(Left): [0.541, 0.18]
    Move(Right): [0.624, 0.147]
    PickUp(Other): [0.461, 0.128]
  per_second: 0.1049
phrases:
  Closing: {bye: 12, goodbye: 1, goodbye lenny: 1}
  Confirm: {ok: 15, 'yes': 15, great: 8, correct: 5, perfect: 2, exactly: 1, that's perfect: 1, this is great: 1,
    yes please: 1}
  Disconfirm: {'no': 7, wrong: 7, that is wrong: 1}
  DoYouSee(Other): {do you see it: 1}
  DoYouSee(RedObj): {do you see the red food can: 1}
  Greeting: {hi: 21, hello: 4, hi lenny: 4, good evening: 3, hello lenny: 3, good afternoon: 2, greetings: 2,
    good evening nao: 1, good morning: 1, hello nao: 1, hi nao: 1}
  Move(Backward): {back: 6, and back: 2, walk back: 2, and move back: 1, back again: 1, backward: 1,
    go back: 1, move back: 1, please back: 1}
  Move(Backward,Short): {and backwards just a bit: 1}
  Move(Forward): {move forward: 4, and forward: 1, and go forwards: 1, and walk forward: 1, forward: 1,
    go forward: 1, go forwards: 1, go straight: 1, please move forward again: 1, straight: 1, walk straight: 1}
  Move(Forward,Short): {move a bit forward: 1}
  Move(Left): {left: 18, turn left: 4, could you rotate left: 2, go left: 2, and move to the left: 1,
    move left: 1, now please turn to the left sixty degrees: 1, now turn left: 1, please left: 1,
    to the left: 1}
  Move(Left,Short): {move a bit left: 1, move left a bit: 1, now go a bit left: 1, turn thirty degrees left: 1}
  Move(Right): {move right: 4, turn right: 3, and move right: 1, and move to the right: 1, and right: 1,
    could you right: 1, go again right: 1, go right: 1, now turn right: 1, right: 1, rotate right: 1}
  Move(Turn): {turn back: 2}
  PickUp(BlueObj): {could you pick up the blue food can: 1, pick the blue food can up: 1}
  PickUp(Other): {pick it up: 32, take it: 14, and pick it up: 13, pick up it: 8, pick the food can up: 2,
    pick up the food can: 2, and pick up it: 1, and take a food can: 1, could you pick it up: 1, could you pick the food can up: 1,
    now pick it up: 1, now pick the food can up: 1, now take it: 1, pick up a food can: 1, please pick it up: 1,
    take the food can: 1}
  PickUp(RedObj): {pick the red food can up: 1}
  Release: {now release it: 1, put it down: 1, put it on the floor: 1, release it: 1}
  RepeatLast: {and do that again: 2, and now do it again: 1, do it again: 1, do it once more: 1, now please do it again: 1}
  Stop: {stop: 16}
  WhatDoYouSee: {what do you see: 1}
