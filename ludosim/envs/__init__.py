"""Gymnasium and PettingZoo environments. Importing this registers `ludosim/Ludo-v0`."""

try:
    import gymnasium
    import pettingzoo  # noqa: F401
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "ludosim.envs needs Gymnasium and PettingZoo. Run: pip install gymnasium pettingzoo",
        name=error.name,
    ) from None

from ludosim.envs.agents import LudoAECEnv
from ludosim.envs.single import LudoEnv, LudoVectorEnv

__all__ = ["LudoAECEnv", "LudoEnv", "LudoVectorEnv"]

gymnasium.register(
    "ludosim/Ludo-v0", entry_point="ludosim.envs:LudoEnv", vector_entry_point="ludosim.envs:LudoVectorEnv"
)
