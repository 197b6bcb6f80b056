# What the terminal and the console tell a newcomer, and the action that completes the task.
task: Nao talks you through setting up home broadband. Answer each step, and ask about any word that is new.
examples:
  - "yes"
  - done
  - "no"
  - what is a broadband filter?
  - what is that?
  - say that again
final_action: Finish
