import numpy as np

from embeddings.projection import Projection, towards_groups


def test_a_direction_that_varies_within_every_group_stops_counting():
    random = np.random.default_rng(0)
    groups = np.repeat(np.arange(40), 2)
    vectors = random.normal(size=(40, 32))[groups] + random.normal(scale=0.1, size=(80, 32))
    vectors[:, 0] = np.tile([20, -20], 40)  # as a language would

    def found_own_group(points):
        cosines = points @ points.T
        np.fill_diagonal(cosines, -np.inf)
        return np.mean(groups[cosines.argmax(axis=1)] == groups)

    assert found_own_group(vectors) == 0
    assert found_own_group(Projection.fit(vectors, groups).apply(vectors)) > 0.9


def test_a_single_text_gives_finite_vectors():
    vectors, groups = np.ones((1, 4), dtype=np.float32) / 2, np.zeros(1, dtype=np.intp)
    assert np.isfinite(towards_groups(Projection.fit(vectors, groups).apply(vectors), groups)).all()
