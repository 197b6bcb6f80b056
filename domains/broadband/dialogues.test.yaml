# Examples of how the robot behaves. Run them with: nao-dialogue test broadband
version: 1
dialogues:
  - name: an expert is given jargon
    turns:
      - action: Instruct(1)
      - {user: "yes", says: "Can you see the wall phone socket?"}
      - {user: "yes", says: "Do you have the broadband cable?"}
      - {user: I've got it, says: "Do you have the power adaptor?"}
      - {user: "yes", says: "Do you have the broadband filter?"}
      - {user: "yes", says: "Do you have the ethernet cable?"}

  - name: a novice is given descriptions
    turns:
      - {user: "What is a Livebox?", beliefs: {knows(livebox): taught}}
      - {user: "yes", action: Instruct(2)}
      - {user: "what's that?", beliefs: {knows(wall_phone_socket): taught}}
      - {user: "yes", says: "Do you have the thin white cable with grey ends?"}
      - {user: "yes", says: "Do you have the power adaptor?"}
      - {user: "yes", says: "Do you have the small white box?"}
      - {user: "yes", says: "Do you have the thick cable with the red ends?"}

  - name: a term is explained at any time, and the instruction is given again
    turns:
      - user: what is a broadband filter?
        says: The broadband filter is the small white box. Do you have the Livebox in front of you?

  - name: a user who objects to a description is given the term
    turns:
      - {user: what is a livebox}
      - {user: "yes"}
      - {user: I don't know what that is}
      - {user: "yes", says: "Do you have the thin white cable with grey ends?"}
      - {user: what is that, says: "I have no simpler words for that. Do you have the thin white cable with grey ends?"}
      - {user: use the proper names, says: "All right. Do you have the broadband cable?"}

  - name: only a likely yes moves on
    turns:
      - {user: {"yes": 0.2}, action: None}
      - {user: {"yes": 0.45, "no": 0.45}, action: AskRepeat}
      - {user: bananas, action: AskRepeat}
      - {user: "no, not yet", action: Instruct(1)}
      - {user: say that again, action: Instruct(1)}
      - {user: "what do I do?", action: Instruct(1)}
      - {user: wait, action: Do(Stop)}
      - {user: {done: 0.7}, action: Instruct(2)}
