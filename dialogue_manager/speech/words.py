"""Learns the sound of the phrases that a set of recordings holds many times."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

FEWEST_RECORDINGS = 15
MOST_WORDS = 12
FOLDS = 6
LOOSENESS = 0.01
OTHER = ""


def learn_words(
    sounds: Sequence[Sequence[float]], texts: Sequence[str], wanted: Sequence[str] | None = None
) -> dict[str, list[float]]:
    """Return each word's bias and weights, for its log odds against all other sound."""
    from sklearn.linear_model import LogisticRegression

    if wanted is None:
        commonest = Counter(filter(None, texts)).most_common(MOST_WORDS)
        wanted = [text for text, count in commonest if count >= FEWEST_RECORDINGS]
    labels = [text if text in wanted else OTHER for text in texts]
    if OTHER not in labels or not any(labels):
        return {}
    table = np.array(sounds)
    mean, spread = table.mean(axis=0), table.std(axis=0) + 1e-6
    # The same as the option C, which scikit-learn 1.10 replaces with one that earlier ones lack.
    looseness = np.full(len(labels), LOOSENESS)
    model = LogisticRegression(max_iter=500).fit((table - mean) / spread, labels, looseness)
    weights = model.coef_ / spread
    rows = np.column_stack([model.intercept_ - weights @ mean, weights])
    # `OTHER` sorts first. With a single word, the only row is already against it.
    rows = rows[1:] - rows[0] if len(rows) > 1 else rows
    return dict(zip(model.classes_[1:].tolist(), rows.round(3).tolist(), strict=True))


def speaker_folds(speakers: Sequence[str]) -> list[int]:
    """Deal speakers into folds of like size, or recordings if hardly any speakers are named."""
    counts = Counter(speakers)
    if len(counts) < FOLDS:
        return [number % FOLDS for number in range(len(speakers))]
    folds = {speaker: rank % FOLDS for rank, (speaker, _) in enumerate(counts.most_common())}
    return [folds[speaker] for speaker in speakers]
