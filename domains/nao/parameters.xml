<?xml version="1.0" encoding="UTF-8"?>
<!--
  The priors of the parameters: where learning starts, and how far data may move each. The robot runs
  with the means in learned.json, and with those given here for any parameter that is not in it.

  A Dirichlet's mean is each alpha divided by their sum. Where a rule uses fewer items than there are
  alphas, the last is for "anything else".
-->
<parameters>
  <!-- TASK COMPLETION: the instruction still stands, or is over. -->

  <!-- The robot asked about it. -->
  <variable id="theta_stands_after_question">
    <distrib type="dirichlet"><alpha>10</alpha><alpha>10</alpha></distrib>
  </variable>
  <!-- The robot did something else. -->
  <variable id="theta_stands_after_mistake">
    <distrib type="dirichlet"><alpha>5</alpha><alpha>5</alpha></distrib>
  </variable>
  <!-- The robot did nothing. -->
  <variable id="theta_stands_when_ignored">
    <distrib type="dirichlet"><alpha>6</alpha><alpha>14</alpha></distrib>
  </variable>
  <!-- The robot did nothing, and is moving. -->
  <variable id="theta_stands_while_moving">
    <distrib type="dirichlet"><alpha>0.5</alpha><alpha>9.5</alpha></distrib>
  </variable>

  <!-- USER GOAL -->

  <!-- A new instruction. -->
  <variable id="theta_goal">
    <distrib type="dirichlet">
      <alpha>32</alpha> <!-- a step forward, or a turn -->
      <alpha>24</alpha> <!-- a short step forward, or a short turn -->
      <alpha>4</alpha> <!-- a step back -->
      <alpha>10</alpha> <!-- picking up a named object -->
      <alpha>6</alpha> <!-- picking up what is at its feet -->
      <alpha>2</alpha> <!-- releasing -->
      <alpha>12</alpha> <!-- a question about what it sees -->
      <alpha>2</alpha> <!-- a greeting or a goodbye -->
    </distrib>
  </variable>
  <!-- A greeting, before the robot has done anything. -->
  <variable id="theta_goal_opening">
    <distrib type="dirichlet"><alpha>3</alpha><alpha>6</alpha></distrib>
  </variable>
  <!-- A goodbye, after it has released an object. -->
  <variable id="theta_goal_closing">
    <distrib type="dirichlet"><alpha>1</alpha><alpha>5</alpha></distrib>
  </variable>
  <!-- Releasing the object in hand. -->
  <variable id="theta_goal_carrying">
    <distrib type="dirichlet"><alpha>2</alpha><alpha>18</alpha></distrib>
  </variable>
  <!-- The last move once more. -->
  <variable id="theta_goal_repeats">
    <distrib type="dirichlet"><alpha>2</alpha><alpha>18</alpha></distrib>
  </variable>

  <!-- USER ACTION -->

  <!-- Saying "stop". -->
  <variable id="theta_says_stop">
    <distrib type="dirichlet"><alpha>0.3</alpha><alpha>4.7</alpha></distrib>
  </variable>
  <!-- Other acts that can come at any time. -->
  <variable id="theta_aside">
    <distrib type="dirichlet">
      <alpha>1</alpha> <!-- Confirm -->
      <alpha>2</alpha> <!-- Disconfirm -->
      <alpha>1</alpha> <!-- Grounding -->
      <alpha>2</alpha> <!-- Other -->
      <alpha>94</alpha> <!-- anything else -->
    </distrib>
  </variable>
  <!-- Answering a question with yes or no, rather than with the instruction. -->
  <variable id="theta_answers">
    <distrib type="dirichlet"><alpha>7</alpha><alpha>3</alpha></distrib>
  </variable>
  <!-- Giving no instruction while the robot moves. -->
  <variable id="theta_silent_moving">
    <distrib type="dirichlet"><alpha>4</alpha><alpha>1</alpha></distrib>
  </variable>
  <!-- Giving no instruction while it stands still. -->
  <variable id="theta_silent_still">
    <distrib type="dirichlet"><alpha>5</alpha><alpha>5</alpha></distrib>
  </variable>
  <!-- Saying "again" for the last move. -->
  <variable id="theta_says_again">
    <distrib type="dirichlet"><alpha>5</alpha><alpha>15</alpha></distrib>
  </variable>
  <!-- Saying "again" before any move. -->
  <variable id="theta_says_again_first">
    <distrib type="dirichlet"><alpha>1</alpha><alpha>9</alpha></distrib>
  </variable>
  <!-- Saying "it" for the object in view, or naming the object. -->
  <variable id="theta_says_it">
    <distrib type="dirichlet"><alpha>2</alpha><alpha>6</alpha></distrib>
  </variable>

  <!-- COSTS. An action that gains G and costs C beats silence from a probability of C / (G + C). -->

  <!-- Physical actions that nobody asked for. The right one gains 10. -->
  <variable id="theta_wrong_move">
    <distrib type="gaussian"><mean>25</mean><variance>25</variance></distrib>
  </variable>
  <variable id="theta_wrong_pick_up">
    <distrib type="gaussian"><mean>60</mean><variance>100</variance></distrib>
  </variable>
  <variable id="theta_wrong_release">
    <distrib type="gaussian"><mean>100</mean><variance>400</variance></distrib>
  </variable>
  <variable id="theta_wrong_stop">
    <distrib type="gaussian"><mean>3</mean><variance>25</variance></distrib>
  </variable>
  <!-- Words that nobody asked for. The right ones gain 5. -->
  <variable id="theta_wrong_answer">
    <distrib type="gaussian"><mean>5</mean><variance>9</variance></distrib>
  </variable>
  <variable id="theta_wrong_courtesy">
    <distrib type="gaussian"><mean>10</mean><variance>25</variance></distrib>
  </variable>
  <variable id="theta_wrong_excuse">
    <distrib type="gaussian"><mean>20</mean><variance>100</variance></distrib>
  </variable>
  <!-- Asking to repeat what was no request. -->
  <variable id="theta_wrong_repeat">
    <distrib type="gaussian"><mean>5</mean><variance>9</variance></distrib>
  </variable>
  <!-- Asking for confirmation when nobody spoke. -->
  <variable id="theta_noise_confirm_move">
    <distrib type="gaussian"><mean>2</mean><variance>4</variance></distrib>
  </variable>
  <variable id="theta_noise_confirm_object">
    <distrib type="gaussian"><mean>1</mean><variance>1</variance></distrib>
  </variable>
  <!-- Asking anything while moving. -->
  <variable id="theta_ask_moving">
    <distrib type="gaussian"><mean>3</mean><variance>4</variance></distrib>
  </variable>
</parameters>
