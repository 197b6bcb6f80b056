# Examples of how the robot treats its own jargon. Run them with: nao-dialogue test nao
version: 1
dialogues:
  - name: a term is described until it has been taught
    turns:
      - user: pick up the red object
        says: Sorry, I do not see that object from here. I need to see its black and white pattern.
      - {user: "What is a marker?", action: Explain(marker), beliefs: {knows(marker): taught}}
      - user: pick up the red object
        says: Sorry, I do not see that object from here. I need to see its marker.

  - name: each term is explained, however it is asked about
    turns:
      - {user: "what's the landmark", action: Explain(landmark)}
      - {user: I don't know what a head sensor is, action: Explain(head_sensor)}
      - {user: {what does marker mean: 0.9}, action: Explain(marker)}

  - name: a user who says a term knows it
    turns:
      - {user: put it on the landmark, beliefs: {knows(landmark): {"yes": [0.95, 1]}}}

  - name: a question does not carry out an open instruction, or drown a stop
    turns:
      - {user: {turn left: 0.4}}
      - {user: what is a marker, action: Explain(marker)}
      - {user: {what is a marker: 0.7, stop: 0.25}, action: Do(Stop)}
