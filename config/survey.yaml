# What a study's participants read. The six questions cover S1 to S6 of Lison (2015), in our own
# words. Answers go from the worst, which is recorded as 1, to the best, which is recorded as 5.
task: >-
  Talk the robot across the table without walking through a wall. Have it pick up one of the two
  objects, bring it back, and put it down on the yellow landmark.

questions:
  S1:
    expectations: How often do you expect the robot to understand what you say?
    experience: How often did the robot understand what you said?
    answers: [Never, Rarely, Sometimes, Mostly, Always]
  S2:
    expectations: How often do you expect its reactions to fit what you ask for?
    experience: How often did its reactions fit what you asked for?
    answers: [Never, Rarely, Sometimes, Mostly, Always]
  S3:
    expectations: How often do you expect it to ask you to repeat or confirm?
    experience: How often did it ask you to repeat or confirm?
    answers: [All the time, Often, Sometimes, Rarely, Never]
  S4:
    expectations: How often do you expect it to ignore you when you speak?
    experience: How often did it ignore you when you spoke?
    answers: [All the time, Often, Sometimes, Rarely, Never]
  S5:
    expectations: How often do you expect it to react when you have said nothing?
    experience: How often did it react when you had said nothing?
    answers: [All the time, Often, Sometimes, Rarely, Never]
  S6:
    expectations: How natural do you expect the conversation to feel?
    experience: How natural did the conversation feel?
    answers: [Not at all, Slightly, Somewhat, Quite, Completely]
