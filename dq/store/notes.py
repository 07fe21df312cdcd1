"""What a run noticed that its user should know."""

from dq.resolution.intake import Intake
from dq.resolution.pipeline import Scored

_GROWTH_WORTH_A_REFIT = 10


def notes_on(intake: Intake, scored: Scored, fitted_on_rows: int | None) -> list[str]:
    plan = scored.plan
    notes = [
        f'About {rows:,} rows share the value "{value[:60]}" in "{name}", so it says little about which are the same.'
        for name, value, rows in intake.crowded_values(plan.matcher.columns)
    ]
    if len(scored.problems):
        count, example = sum(scored.problems["count"].to_pylist()), min(scored.problems["example"].to_pylist())
        notes.append(f"Images that could not be read count as blank ({count:,} of them). One is {example}")
        notes.append("A relative image path starts from the folder where dq is run, not from that of the input.")
    for source in {*plan.policy.authority, *plan.policy.part_numbers} - set(intake.source_sizes):
        notes.append(f'The configuration names the source "{source}", which has no rows in the store.')
    if fitted_on_rows and intake.total > _GROWTH_WORTH_A_REFIT * fitted_on_rows:
        notes.append(
            f"The key was fitted to {fitted_on_rows:,} rows. `dq dedupe --refit` fits it to all {intake.total:,}."
        )
    return notes
