% Hides the standard file of this name, since the solver takes sets whole.

% The standard file also gives a model the Booleans of a set, indexed by value.
function array[int] of var bool: set2bools(var set of int: s) :: promise_total :: no_cse =
  set2bools(s, ub(s));

% MiniZinc 2.6.4 remembers a call's result by a weak reference, and crashes if it collects the
% result while reusing it. So a function must be no_cse if no declaration holds the array that it returns.
function array[int] of var bool: set2bools(var set of int: s, set of int: values) :: promise_total :: no_cse =
  let {
    set of int: span = if card(values) = 0 then 1..0 else min(values)..max(values) endif;
  } in array1d(span, [i in values /\ i in s | i in span]);

function array[int] of bool: set2bools(set of int: s) :: promise_total :: no_cse = set2bools(s, s);

function array[int] of bool: set2bools(set of int: s, set of int: values) :: promise_total :: no_cse =
  let {
    set of int: span = if card(values) = 0 then 1..0 else min(values)..max(values) endif;
  } in array1d(span, [i in values /\ i in s | i in span]);

% The Booleans of several sets, in one list.
function array[int] of var bool: setarray2bools(array[int] of var set of int: x) :: promise_total :: no_cse =
  [member | s in x, member in set2bools(s)];
