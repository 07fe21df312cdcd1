# Three suppliers' price lists, each in its own dialect. Paths are relative to where the job is started.
inputs:
  - sample/acme.csv
  - sample/northfield.csv
  - sample/volta.csv
store: demo-store
id: id
match: [description]
