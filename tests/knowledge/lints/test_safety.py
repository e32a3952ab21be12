import pytest

from knowledge.lints.safety import unsafe_advice
from knowledge.writeup import Card, Fix


def faults(*fixes):
    return list(unsafe_advice(Card("Title", "Cause.", tuple(map(Fix, fixes)))))


@pytest.mark.parametrize(
    "advice",
    [
        "trust_remote_code=True",
        "--trust-remote-code",
        "pickle.load(f)",
        "joblib.load(path)",
        "torch.load(path, weights_only=False)",
        "TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD=1",
        "np.load(path, allow_pickle=True)",
        "load_model(path, safe_mode=False)",
        "yaml.load(f, Loader=yaml.Loader)",
        "requests.get(url, verify=False)",
        "pip install --trusted-host example.org acme",
    ],
)
def test_unsafe_advice_needs_a_warning_in_its_own_section(advice):
    assert len(faults(f"Use `{advice}`.")) == len(faults(f"使用 `{advice}`。")) == 1
    assert len(faults("Only if you trust the file.", f"Use `{advice}`.")) == 1
    assert faults(f"If you trust the source, use `{advice}`.", f"来源可信时使用 `{advice}`。") == []


@pytest.mark.parametrize(
    "fix",
    [
        "Remove `trust_remote_code=True`.",
        "去掉 `trust_remote_code=True`。",
        "`weights_only=False` does not help.",
        "Pass `save_weights_only=True`.",
    ],
)
def test_a_mention_is_not_advice(fix):
    assert faults(fix) == []


@pytest.mark.parametrize(
    "fix",
    [
        "Pass `weights_only=True`, which is safe.",
        "If you trust it, pass `weights_only=False`, or downgrade torch to 2.5.1.",
    ],
)
def test_restricted_loading_is_not_safe_in_old_releases(fix):
    assert ["2.6" in fault for fault in faults(fix)] == [True]
    assert faults(f"{fix} Below 2.6 it can run code (CVE-2025-32434).") == []
