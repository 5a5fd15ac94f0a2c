def align_pairs(
    references: list[tuple[str, ...]],
    hypotheses: list[tuple[str, ...]],
    threads: int,
    memory: int | None = None,
) -> list[str]:
    """Each pair's alignment as letters of "CSDI". `memory` is in bytes: see csrc/align/align.h."""
