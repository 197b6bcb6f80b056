engine: moonshine
temperature: 1.1762
bias: 0.1465
weights:
  support: 0.43553
  rival: -0.43869
  likeness: 1.61363
  silence: -2.36393
  letters: 1.19938
  support_a_letter: 3.2904
  seconds: 0.07156
