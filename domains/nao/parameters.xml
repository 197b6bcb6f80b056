<?xml version="1.0" encoding="UTF-8"?>
<!--
  The parameters. The robot uses their means; the spreads say how far data may move them.

  A Dirichlet's mean is each alpha divided by their sum. Where a rule uses fewer items than there are
  alphas, the last is for "anything else".
-->
<parameters>
  <!-- TASK COMPLETION: the instruction still stands, or is over. -->

  <!-- The robot asked about it. -->
  <variable id="theta_stands_after_question">
    <distrib type="dirichlet"><alpha>9</alpha><alpha>1</alpha></distrib>
  </variable>
  <!-- The robot did something else. -->
  <variable id="theta_stands_after_mistake">
    <distrib type="dirichlet"><alpha>5</alpha><alpha>5</alpha></distrib>
  </variable>
  <!-- The robot did nothing. -->
  <variable id="theta_stands_when_ignored">
    <distrib type="dirichlet"><alpha>7</alpha><alpha>3</alpha></distrib>
  </variable>
  <!-- The robot did nothing, and is moving. -->
  <variable id="theta_stands_while_moving">
    <distrib type="dirichlet"><alpha>0.5</alpha><alpha>9.5</alpha></distrib>
  </variable>

  <!-- USER GOAL -->

  <!-- A new instruction. -->
  <variable id="theta_goal">
    <distrib type="dirichlet">
      <alpha>10</alpha> <!-- Move(Forward) -->
      <alpha>8</alpha> <!-- Move(Forward,Short) -->
      <alpha>5.5</alpha> <!-- Move(Backward) -->
      <alpha>5</alpha> <!-- Move(Backward,Short) -->
      <alpha>9</alpha> <!-- Move(Left) -->
      <alpha>7.5</alpha> <!-- Move(Left,Short) -->
      <alpha>9</alpha> <!-- Move(Right) -->
      <alpha>7.5</alpha> <!-- Move(Right,Short) -->
      <alpha>6</alpha> <!-- Move(Turn) -->
      <alpha>6</alpha> <!-- PickUp(RedObj) -->
      <alpha>6</alpha> <!-- PickUp(BlueObj) -->
      <alpha>4</alpha> <!-- PickUp(AtFeet) -->
      <alpha>2</alpha> <!-- Release -->
      <alpha>4</alpha> <!-- WhatDoYouSee -->
      <alpha>2.5</alpha> <!-- DoYouSee(RedObj) -->
      <alpha>2.5</alpha> <!-- DoYouSee(BlueObj) -->
      <alpha>3.5</alpha> <!-- Greeting -->
      <alpha>2</alpha> <!-- Closing -->
    </distrib>
  </variable>
  <!-- The last move once more. -->
  <variable id="theta_goal_repeats">
    <distrib type="dirichlet"><alpha>1</alpha><alpha>9</alpha></distrib>
  </variable>
  <!-- With an object in hand: releasing it, or the last move once more. -->
  <variable id="theta_goal_carrying">
    <distrib type="dirichlet"><alpha>1</alpha><alpha>2</alpha><alpha>17</alpha></distrib>
  </variable>

  <!-- USER ACTION -->

  <!-- Calling off an instruction that still stands. -->
  <variable id="theta_second_thoughts">
    <distrib type="dirichlet"><alpha>1.5</alpha><alpha>8.5</alpha></distrib>
  </variable>
  <!-- Acts that can come at any time. -->
  <variable id="theta_aside">
    <distrib type="dirichlet">
      <alpha>6</alpha> <!-- Stop -->
      <alpha>1.2</alpha> <!-- Confirm -->
      <alpha>2</alpha> <!-- Disconfirm -->
      <alpha>1.2</alpha> <!-- Grounding -->
      <alpha>2</alpha> <!-- Other -->
      <alpha>87.6</alpha> <!-- anything else -->
    </distrib>
  </variable>
  <!-- Answering a question with yes or no, rather than with the instruction. -->
  <variable id="theta_answers">
    <distrib type="dirichlet"><alpha>7</alpha><alpha>3</alpha></distrib>
  </variable>
  <!-- Giving no instruction while the robot moves. -->
  <variable id="theta_silent_moving">
    <distrib type="dirichlet"><alpha>8</alpha><alpha>2</alpha></distrib>
  </variable>
  <!-- Giving no instruction while it stands still. -->
  <variable id="theta_silent_still">
    <distrib type="dirichlet"><alpha>2</alpha><alpha>8</alpha></distrib>
  </variable>
  <!-- Saying "again" for the last move. -->
  <variable id="theta_says_again">
    <distrib type="dirichlet"><alpha>2.5</alpha><alpha>7.5</alpha></distrib>
  </variable>
  <!-- Saying "again" before any move. -->
  <variable id="theta_says_again_first">
    <distrib type="dirichlet"><alpha>1</alpha><alpha>9</alpha></distrib>
  </variable>
  <!-- Saying "it" for the object in view, or naming the object. -->
  <variable id="theta_says_it">
    <distrib type="dirichlet"><alpha>3</alpha><alpha>7</alpha></distrib>
  </variable>

  <!-- UTILITIES, where P is the probability that the action fits. -->

  <!-- Doing, 14 P - 11, beats confirming, 2.4 P - 1.2, from P = 0.85. Confirming beats silence
       from P = 0.5. -->
  <variable id="theta_do">
    <distrib type="gaussian"><mean>14</mean><variance>9</variance></distrib>
  </variable>
  <variable id="theta_do_cost">
    <distrib type="gaussian"><mean>-11</mean><variance>9</variance></distrib>
  </variable>
  <variable id="theta_confirm">
    <distrib type="gaussian"><mean>2.4</mean><variance>1</variance></distrib>
  </variable>
  <variable id="theta_confirm_cost">
    <distrib type="gaussian"><mean>-1.2</mean><variance>1</variance></distrib>
  </variable>

  <!-- A reply or an excuse, 5 P - 3, is given from P = 0.6. Of two answers, the likelier is
       given. -->
  <variable id="theta_speak_cost">
    <distrib type="gaussian"><mean>-3</mean><variance>1</variance></distrib>
  </variable>
  <variable id="theta_courtesy">
    <distrib type="gaussian"><mean>5</mean><variance>4</variance></distrib>
  </variable>
  <variable id="theta_excuse">
    <distrib type="gaussian"><mean>5</mean><variance>4</variance></distrib>
  </variable>
  <variable id="theta_which">
    <distrib type="gaussian"><mean>6</mean><variance>4</variance></distrib>
  </variable>
  <variable id="theta_answer">
    <distrib type="gaussian"><mean>4</mean><variance>4</variance></distrib>
  </variable>
  <variable id="theta_truth">
    <distrib type="gaussian"><mean>1</mean><variance>0.25</variance></distrib>
  </variable>

  <!-- Asking to repeat needs P = 0.6 for words that make no sense, and P = 0.9 for a request
       that no other action settles. -->
  <variable id="theta_repeat_cost">
    <distrib type="gaussian"><mean>-0.9</mean><variance>1</variance></distrib>
  </variable>
  <variable id="theta_repeat_unknown">
    <distrib type="gaussian"><mean>1.5</mean><variance>1</variance></distrib>
  </variable>
  <variable id="theta_repeat">
    <distrib type="gaussian"><mean>1</mean><variance>1</variance></distrib>
  </variable>

  <!-- Penalties. With the first, the robot tries for an object that it sees with a probability
       of a third or more. -->
  <variable id="theta_impossible">
    <distrib type="gaussian"><mean>-4</mean><variance>4</variance></distrib>
  </variable>
  <variable id="theta_do_after_no">
    <distrib type="gaussian"><mean>-3</mean><variance>4</variance></distrib>
  </variable>
  <variable id="theta_ask_moving">
    <distrib type="gaussian"><mean>-1.5</mean><variance>1</variance></distrib>
  </variable>
</parameters>
