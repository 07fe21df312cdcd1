import pyarrow as pa
import pytest

import dq
from dq.errors import InputError
from dq.evaluation import replay
from dq.evaluation.evaluating import evaluate
from dq.files.text import as_text
from dq.resolution.local import resolve_locally


def test_figures_count_the_pairs_that_the_masters_hold(misweighted, customers):
    figures = evaluate(misweighted, customers).figures
    assert (figures["precision"], figures["recall"]) == pytest.approx((10 / 30, 10 / 30))
    assert figures["b_cubed_precision"] == pytest.approx((20 * 1 + 40 * 0.5) / 60)
    assert (figures["blocking_recall"], figures["pairs_a_row"]) == pytest.approx((1, 50 / 60))


def test_a_miss_that_a_wrong_match_hides_from_the_queue_counts_against_its_worth(misweighted, customers):
    figures = evaluate(misweighted, customers).figures
    assert (figures["queued"], figures["missed_pairs"], figures["queue_worth"]) == (0, 20, 0)


def test_the_queues_worth_is_what_real_answers_then_give(catalogue, truth, copy_of, spark):
    store = dq.Store(copy_of(catalogue), spark)
    queue = store.snapshot().queue().to_pandas()
    chosen = queue[queue.question_size == 1].sort_values(["record_id", "rank"]).iloc[0]
    entity = truth.set_index("id").entity
    truth = truth.assign(entity=truth.entity.mask(truth.id == chosen.record_id, entity[chosen.candidate_id]))
    promised = evaluate(store, truth).figures
    dq.accept(store, chosen.record_id)
    dq.apply(store)
    assert promised["queue_worth"] > 0
    assert evaluate(store, truth).figures["f1"] == promised["f1_after_review"] > promised["f1"]


def test_rows_outside_the_truth_are_not_counted(misweighted, customers):
    figures = evaluate(misweighted, customers[customers.entity < 10]).figures
    assert (figures["rows_in_truth"], figures["f1"]) == (20, 1)


def test_labelled_pairs_are_judged_though_blocking_never_chose_them(misweighted, customer_pairs):
    figures = evaluate(misweighted, pairs=customer_pairs).figures
    assert (figures["labelled_pairs"], figures["pairs_precision"]) == (60, pytest.approx(10 / 29))


def test_the_curve_passes_through_the_stores_own_figures(catalogue, truth):
    found = evaluate(catalogue, truth, curve=True)
    point = found.curve.set_index("threshold").loc[found.threshold]
    assert point.to_dict() == {name: found.figures[name] for name in point.index}


@pytest.mark.parametrize("threshold", [0.2, 0.7])
def test_a_point_of_the_curve_is_what_a_run_with_that_threshold_gives(misweighted, customers, threshold):
    key = dq.Store(misweighted).snapshot().header.policy.key.model_dump()
    key |= {"threshold": threshold, "review_floor": min(threshold, key["review_floor"])}
    table = as_text(pa.Table.from_pandas(customers))
    run = resolve_locally(table, "id", "source", key=key, one_per_source=True)
    joined = customers.assign(master=run.rows["master_id"].to_pylist()).duplicated(["master", "entity"]).sum()
    point = evaluate(misweighted, customers, curve=True).curve.set_index("threshold").loc[threshold]
    assert (point.recall, point.queued) == (joined / 30, run.grouped.tally["questions"] / 60)


def test_the_chart_escapes_the_stores_name_and_fetches_nothing(misweighted, customers, copy_of, tmp_path):
    store = copy_of(misweighted).rename(tmp_path / "<b>store")
    evaluate(store, customers, curve=True).save(tmp_path / "chart.html")
    html = (tmp_path / "chart.html").read_text()
    assert html.count("<polyline") == 4
    assert "&lt;b&gt;store" in html
    assert "http" not in html.replace("http-equiv", "")


def test_a_store_past_the_limit_is_refused_before_the_truth_is_read(misweighted, monkeypatch):
    monkeypatch.setattr(replay, "MOST_ROWS", 59)
    with pytest.raises(InputError, match=r"holds 60 rows.* on at most 59"):
        evaluate(misweighted, "no such file.csv")


def test_test_pairs_with_no_match_are_refused(misweighted, customer_pairs):
    with pytest.raises(InputError, match="None of the pairs is labelled as a match"):
        evaluate(misweighted, pairs=customer_pairs.assign(label=0))
