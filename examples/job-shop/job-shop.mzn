% Each job visits the machines in its own order, and a machine does one thing at a time.
% Finish all jobs as early as possible.
% More instances: seapearl-go generate job-shop -o DIR

include "disjunctive.mzn";

enum Job;
enum Machine;
set of int: Step = 1..card(Machine);
array[Job, Step] of Machine: machine;
array[Job, Step] of int: duration;

int: horizon = sum(duration);
array[Job, Step] of var 0..horizon: start;
var 0..horizon: makespan;

constraint forall(j in Job, s in Step)(
  start[j, s] + duration[j, s] <= if s = max(Step) then makespan else start[j, s + 1] endif
);
constraint forall(m in Machine)(disjunctive(
  [start[j, s] | j in Job, s in Step where machine[j, s] = m],
  [duration[j, s] | j in Job, s in Step where machine[j, s] = m]
));

solve :: int_search(array1d(start) ++ [makespan], smallest, indomain_min) minimize makespan;

% One row a machine and one column a time unit, showing the job at work.
function string: job_at(Machine: m, int: t) =
  let {
    array[int] of Job: working = [j | j in Job, s in Step
      where machine[j, s] = m /\ t in fix(start[j, s])..fix(start[j, s]) + duration[j, s] - 1];
  } in if length(working) = 0 then "." else show(working[1]) endif;

% The chart needs a short schedule and names of one letter. Otherwise a row has a job's start times.
bool: short_names = forall(j in Job)(string_length(show(j)) = 1);
output if short_names /\ fix(makespan) <= 100
  then [format_justify_string(-6, show(m)) ++ concat([job_at(m, t) | t in 0..fix(makespan) - 1]) ++ "\n" | m in Machine]
  else ["\(j) starts at \([start[j, s] | s in Step])\n" | j in Job]
  endif ++ ["makespan = \(makespan)\n"];
