# Examples of goal-level commands. Run them with: nao-dialogue test nao
version: 1
dialogues:
  - name: an errand is announced, and reported on
    turns:
      - user: Bring the red object to the landmark.
        action: Do(Bring(RedObj))
        says: I will bring the red object to the landmark.
      - {observe: {motion: true}, action: None}
      - {observe: {progress: Searching}, says: I am looking for it.}
      - {observe: {progress: Found}, says: There it is.}
      - {observe: {progress: Carrying}, says: I have it.}
      - {observe: {motion: false, outcome: Done}, says: It is on the landmark.}
      - {user: go to the blue one, action: Do(GoTo(BlueObj))}
      - {observe: {motion: false, outcome: Done}, says: Here I am.}

  - name: an errand that ends badly says why
    turns:
      - {user: find the blue one, action: Do(GoTo(BlueObj))}
      - {observe: {outcome: NotFound}, action: Report(NotFound)}
      - {observe: {outcome: Blocked}, action: Report(Blocked)}
      - {observe: {outcome: Failed}, action: Report(Failed)}
      - {observe: {outcome: Unsure}, action: Say(CannotGoThere)}
      - {user: try again, action: Do(GoTo(BlueObj))}

  - name: an unclear errand is confirmed first
    turns:
      - {user: {go to the landmark: 0.05}, action: None}
      - {user: {go to the red one: 0.65}, says: "Should I go to the red object?"}
      - {user: {"yes": 0.8}, action: Do(GoTo(RedObj))}

  - name: rival colours start no errand
    turns:
      - user: {bring the red one to the landmark: 0.75, bring the blue one to the landmark: 0.2}
        action: Confirm(Bring(RedObj))
      - {user: "no, the blue one", action: Do(Bring(BlueObj))}

  - name: an errand is corrected, stopped and resumed
    turns:
      - {user: take the red one to the yellow circle, action: Do(Bring(RedObj))}
      - observe: {motion: true}
      - {user: "no, the blue one", action: Do(Bring(BlueObj))}
      - {user: {stop: 0.2}, action: Do(Stop)}
      - {observe: {motion: false, outcome: Stopped, carried: "[]"}, action: None}
      - {user: thanks, action: None}
      - {user: {carry on: 0.7}, action: Do(Bring(BlueObj))}

  - name: an unclear correction halts the robot
    turns:
      - {user: go to the red one, action: Do(GoTo(RedObj))}
      - observe: {motion: true}
      - {user: {no the blue one: 0.8}, action: Do(Stop)}
      - observe: {motion: false, outcome: Stopped, carried: "[]"}
      - {user: {no the blue one: 0.9}, action: Do(GoTo(BlueObj))}

  - name: motor noise does not end an errand, but a typed command does
    turns:
      - {user: bring the red one to the landmark, action: Do(Bring(RedObj))}
      - observe: {motion: true, perceived: "[RedObj]"}
      - {user: {left: 0.9}, action: None}
      - {user: {left: 0.9}, action: None}
      - {user: {pick it up: 0.95}, action: None}
      - {user: {hi: 0.9}, action: None}
      - {user: turn left, action: Do(Move(Left))}

  - name: it is the object in hand or in view
    turns:
      - {user: bring it to the landmark, action: Hint(Object)}
      - observe: {perceived: "[BlueObj, RedObj]"}
      - {user: bring it to the landmark, action: Hint(Object)}
      - observe: {perceived: "[BlueObj]"}
      - {user: bring it to the landmark, action: Do(Bring(BlueObj))}
      - observe: {carried: "[RedObj]"}
      - {user: bring it to the landmark, action: Do(Bring(RedObj))}

  - name: a correction with no errand is a pick-up
    turns:
      - observe: {perceived: "[BlueObj, RedObj]"}
      - {user: pick up the red one, action: Do(PickUp(RedObj))}
      - {user: "no, the blue one", action: Do(PickUp(BlueObj))}

  - name: measured moves
    turns:
      - {user: go forward twenty centimetres, action: "Do(Move(Forward,20))"}
      - {user: do it again, action: "Do(Move(Forward,20))"}
      - {user: {turn left ninety degrees: 0.6, turn right ninety degrees: 0.35}, says: "Should I turn left 90 degrees?"}
      - {user: "yes", action: "Do(Move(Left,90))"}
      - {user: go forward 2.5 cm, action: Hint(Amount)}

  - name: two moves in a row are confirmed as one, and resumed where they were stopped
    turns:
      - user: {turn right 45 degrees and then go forward a bit: 0.5}
        says: Should I turn right 45 degrees, and then walk forward a little?
      - {user: turn left and then go forward, action: Do(Move(Left) then Move(Forward))}
      - {user: stop, action: Do(Stop)}
      - observe: {motion: false, outcome: Stopped, carried: "[]"}
      - {user: carry on, action: Do(Move(Rest))}
      - {observe: {motion: false, outcome: Done, carried: "[]"}, action: None}
      - {user: again, action: Do(Move(Left) then Move(Forward))}
