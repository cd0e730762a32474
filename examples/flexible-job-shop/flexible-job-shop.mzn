% The steps of a job come one after another. Each runs on one of several machines, which differ in speed,
% and a machine does one thing at a time. Finish all jobs as early as possible.
% More instances: seapearl-go generate flexible-job-shop -o DIR

include "disjunctive_opt.mzn";

int: jobs;
int: steps;
int: machines;
set of int: Job = 1..jobs;
set of int: Step = 1..steps;
set of int: Machine = 1..machines;
array[Job, Step, Machine] of int: time; % 0 where the machine cannot do the step

int: horizon = sum(j in Job, s in Step)(max(time[j, s, ..]));
array[Job, Step] of var 0..horizon: start;
array[Job, Step] of var Machine: machine;
var 0..horizon: makespan;

constraint forall(j in Job, s in Step)(machine[j, s] in {m | m in Machine where time[j, s, m] > 0});
constraint forall(j in Job, s in Step)(
  start[j, s] + time[j, s, machine[j, s]] <= if s = steps then makespan else start[j, s + 1] endif
);
constraint forall(m in Machine where max(time[.., .., m]) > 0)(disjunctive(
  [if machine[j, s] = m then start[j, s] else <> endif | j in Job, s in Step where time[j, s, m] > 0],
  [time[j, s, m] | j in Job, s in Step where time[j, s, m] > 0]
));

solve minimize makespan;

output ["job \(j): " ++ join(", ", ["M\(machine[j, s]) at \(start[j, s])" | s in Step]) ++ "\n" | j in Job]
  ++ ["makespan = \(makespan)\n"];
