engine: moonshine
temperature: 1.1574
bias: 0.4224
weights:
  support: 0.34551
  rival: -0.3081
  likeness: 3.74554
  silence: -2.79697
  letters: 0.51221
  support_a_letter: 2.23729
  seconds: -0.00607
