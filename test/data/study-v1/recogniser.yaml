version: 1
source: Made up for tests. It hears all that is said, and nothing else.
turns: 0
missed: 0.0
misheard: 0.0
between_speakers: 0.0
when_repeated: 0.0
right: {any: [0.95, 0.01]}
wrong: {acts: {}, confidence: {any: [0.5, 0.15]}}
confusions: {}
moving: {acts: {}, confidence: {any: [0.5, 0.15]}, per_second: 0.0}
still: {acts: {}, confidence: {any: [0.5, 0.15]}, per_second: 0.0}
phrases: {}
