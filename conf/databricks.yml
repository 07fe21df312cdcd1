# A Databricks asset bundle: it builds dq's wheel and runs notebooks/nightly_batches.py each night on serverless compute.
# From this folder:  databricks bundle deploy --var inputs=main.erp.items --var store=main.parts
# It has not been deployed to a real workspace. See docs/databricks.md.
bundle:
  name: dq

sync:
  paths: [../notebooks, .]

artifacts:
  dq:
    type: whl
    path: ..
    build: python3 -m pip wheel --no-deps --wheel-dir dist .

variables:
  inputs:
    description: Tables or files, with commas between. Each is one source.
  store:
    description: The catalog.schema that holds masters, children and review_queue.
  id:
    description: The column that tells a source's rows apart.
    default: id
  match:
    description: The columns to match on, with commas between.
    default: description

resources:
  jobs:
    nightly_batches:
      name: dq nightly batches
      max_concurrent_runs: 1  # a store takes one writer at a time
      schedule:
        quartz_cron_expression: 0 30 2 * * ?
        timezone_id: UTC
        pause_status: PAUSED  # until a first run by hand has been checked
      environments:
        - environment_key: dq
          spec:
            environment_version: "4"
            dependencies: [../dist/*.whl]  # with no extra: the runtime brings its own pyspark and Delta
      tasks:
        - task_key: add_batches
          environment_key: dq
          max_retries: 1  # a run that failed left the store as it was
          notebook_task:
            notebook_path: ../notebooks/nightly_batches.py
            base_parameters:
              inputs: ${var.inputs}
              store: ${var.store}
              id: ${var.id}
              match: ${var.match}
