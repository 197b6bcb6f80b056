# Examples of how the robot behaves. Run them with: nao-dialogue test nao
version: 1
dialogues:
  - name: clear commands are obeyed at once, one after another
    turns:
      - {user: hello, action: Say(Greet)}
      - {user: Walk forward., action: Do(Move(Forward))}
      - {user: turn left a little, action: "Do(Move(Left,Short))"}
      - {user: take a small step back, action: "Do(Move(Backward,Short))"}
      - {user: turn around, action: Do(Move(Turn))}
      - {user: goodbye, action: Say(Goodbye)}

  - name: confidence decides between acting, asking and ignoring
    turns:
      - {user: {turn around: 0.1}, action: None}
      - {user: {go back: 0.75}, action: Confirm(Move(Backward))}
      - {user: {turn right: 0.95}, action: Do(Move(Right))}

  - name: once it is under way, the robot takes a likely move on less evidence
    turns:
      - {user: turn right, action: Do(Move(Right))}
      - {user: {go forward: 0.5}, action: None}
      - {user: {go forward: 0.75}, action: Do(Move(Forward))}

  - name: two unclear turns add up
    turns:
      - user: {turn left: 0.55}
        action: Confirm(Move(Left))
        says: Should I turn left?
        beliefs: {i_u: {Move(Left): [0.4, 0.8]}}
      - user: {turn left: 0.55}
        action: Do(Move(Left))
        beliefs: {i_u: {Move(Left): [0.8, 1.0]}}

  - name: evidence adds up even when the first turn was ignored
    turns:
      - {user: {turn left: 0.25}, action: None}
      - {user: {turn left: 0.75}, action: Do(Move(Left))}

  - name: hypotheses that mean the same add up
    turns:
      - {user: {turn left: 0.4, go left: 0.3, left: 0.2}, action: Do(Move(Left))}

  - name: rival hypotheses do not move the robot
    turns:
      - {user: {turn left: 0.55, turn right: 0.4}, action: Confirm(Move(Left))}

  - name: a question can be answered with yes
    turns:
      - {user: {go forward: 0.4}, action: Confirm(Move(Forward))}
      - {user: {"yes": 0.6}, action: Do(Move(Forward))}
      - {user: "yes", action: None}

  - name: no closes the question
    turns:
      - {user: {go forward: 0.4}, action: Confirm(Move(Forward))}
      - {user: "no", action: None}
      - {user: ok, action: None}

  - name: after no the runner-up is asked about, not done
    turns:
      - {user: {turn left: 0.55, turn right: 0.45}, action: Confirm(Move(Left))}
      - {user: "no", action: Confirm(Move(Right))}
      - {user: "yes", action: Do(Move(Right))}

  - name: a correction replaces the question
    turns:
      - {user: {turn left: 0.45}, action: Confirm(Move(Left))}
      - {user: "no, turn right", action: Do(Move(Right))}

  - name: go ahead is a move, or a yes
    turns:
      - {user: {turn left: 0.5}, action: Confirm(Move(Left))}
      - {user: go ahead, action: Do(Move(Left))}
      - {user: go ahead, action: Do(Move(Forward))}

  - name: right is a turn, but after a question it is unclear
    turns:
      - {user: right, action: Do(Move(Right))}
      - {user: {go back: 0.85, go forward: 0.15}, action: Confirm(Move(Backward))}
      - user: right
        beliefs: {i_u: {Move(Right): [0.2, 0.8], Move(Backward): [0.2, 0.8]}}

  - name: other observations leave an open question alone
    turns:
      - {user: {turn left: 0.45}, action: Confirm(Move(Left))}
      - {observe: {perceived: {"[RedObj]": 0.9, "[]": 0.1}}, action: None}
      - {observe: {motion: false, outcome: Done, carried: "[]"}, action: None}
      - {user: "yes", action: Do(Move(Left))}

  - name: again repeats the last move
    turns:
      - {user: do it again, action: AskRepeat}
      - {user: turn right a bit, action: "Do(Move(Right,Short))"}
      - {user: what do you see, action: "Describe([])"}
      - {user: do it again, action: "Do(Move(Right,Short))"}

  - name: it is the object in view
    turns:
      - observe: {perceived: {"[BlueObj]": 0.9, "[]": 0.1}}
      - {user: do you see it, action: Say(Confirm)}
      - user: pick it up
        action: Do(PickUp(BlueObj))
        beliefs: {a_u: {PickUp(Other): 1.0}, perceived: {"[BlueObj]": 0.9}}

  - name: with two objects in view the robot asks which
    turns:
      - observe: {perceived: "[BlueObj, RedObj]"}
      - {user: pick it up, action: Say(CannotResolve)}
      - {user: the red one, action: Do(PickUp(RedObj))}
      - {user: do you see it, action: Say(CannotResolve)}
      - {user: the blue one, action: Say(Confirm)}

  - name: questions about the scene
    turns:
      - {user: "What do you see?", action: "Describe([])"}
      - observe: {perceived: {"[RedObj]": 0.6, "[]": 0.4}}
      - {user: "What do you see?", action: "Describe([RedObj])", says: I see a red object.}
      - {user: "Do you see the red one?", action: Say(Confirm)}
      - {user: "Do you see the blue one?", action: Say(Disconfirm)}
      - observe: {perceived: "[RedObj, BlueObj]"}
      - {user: "What do you see?", action: "Describe([BlueObj, RedObj])"}

  - name: insisting does not make the robot see things
    turns:
      - observe: {perceived: {"[RedObj]": 0.2, "[]": 0.8}}
      - {user: pick up the red object, action: Say(DoNotSeeObject)}
      - user: pick up the red object
        action: Say(DoNotSeeObject)
        beliefs: {perceived: {"[RedObj]": 0.2}}

  - name: excuses
    turns:
      - {user: pick it up, action: Say(DoNotSeeObject)}
      - {user: put it down, action: Say(DoNotCarryObject)}
      - observe: {carried: "[RedObj]", perceived: "[BlueObj]"}
      - {user: grab the blue one, action: Say(AlreadyCarryObject)}
      - {user: drop it, action: Do(Release)}

  - name: an action that ends badly is reported
    turns:
      - {user: go forward, action: Do(Move(Forward))}
      - {observe: {motion: false, outcome: Refused}, action: Say(CannotGoThere)}
      - {user: pick up the object at your feet, action: Do(PickUp(AtFeet))}
      - {observe: {motion: false, outcome: Failed}, action: Say(CannotGrasp)}
      - {user: try again, action: Do(PickUp(AtFeet))}
      - {observe: {motion: false, outcome: NotFound}, action: Say(DoNotSeeObject)}
      - {observe: {motion: false, outcome: Stopped}, action: None}
      - {observe: {motion: false, outcome: Unsure}, action: Say(CannotGoThere)}
      - {observe: {motion: false, outcome: Interrupted}, action: Say(Interrupted)}
      - {observe: {motion: false, outcome: Fallen}, action: Say(NeedHelp)}

  - name: motor noise is ignored, however often it comes
    turns:
      - {user: go forward, action: Do(Move(Forward))}
      - observe: {motion: true, perceived: "[RedObj]"}
      - {user: {pick it up: 0.6}, action: None}
      - {user: {pick it up: 0.7}, action: None}
      - {user: {pick it up: 0.7}, action: None}
      - {user: {hi: 0.65}, action: None}
      - {user: {left: 0.6}, action: None}
      - {user: pick it up, action: Do(PickUp(RedObj))}

  - name: stop is always heeded
    turns:
      - {user: {stop: 0.2}, action: Do(Stop)}
      - {user: {turn left: 0.45}, action: Confirm(Move(Left))}
      - {user: stop turning left, action: Do(Stop)}
      - {user: "yes", action: None}
      - observe: {motion: true}
      - {user: {pick it up: 0.5, stop: 0.3}, action: Do(Stop)}
      - {user: "No, stop!", action: Do(Stop)}
      - {user: {"no": 0.8}, action: Do(Stop)}

  - name: a negated command moves nothing
    turns:
      - {user: don't go forward, action: None}
      - observe: {motion: true}
      - {user: do not turn left, action: Do(Stop)}

  - name: what the robot cannot do gets a hint
    turns:
      - {user: purple monkey dishwasher, action: AskRepeat}
      - {user: go forward and then pick it up, action: AskRepeat}
      - {user: raise your left arm, action: AskRepeat}
      - {user: thank you, action: None}
