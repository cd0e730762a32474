% The scheduling and packing constraints under an enforcement literal.
include "seapearl_scheduling.mzn";
include "seapearl_switch.mzn";

% Without b there is room for all, so the time-table falsifies b as soon as it is overloaded.
predicate seapearl_cumulative_if(array[int] of var int: s, array[int] of var int: d, array[int] of var int: r,
                                 var int: capacity, var bool: b) =
  if seapearl_bounded(r) then
    seapearl_cumulative(s, d, r, seapearl_switch(b, capacity, sum(x in r)(ub(x))))
  else
    seapearl_cumulative(s, d, [seapearl_switch(b, x, 0) | x in r], seapearl_switch(b, capacity, 0))
  endif;

predicate seapearl_disjunctive_if(array[int] of var int: s, array[int] of var int: d, array[int] of var bool: present,
                                  bool: strict, var bool: b) =
  seapearl_disjunctive(s, [if has_bounds(x) /\ lb(x) >= 0 then x else seapearl_switch(b, x, 0) endif | x in d],
                       [p /\ b | p in present], strict);

predicate seapearl_cumulative_half(array[int] of var int: s, array[int] of var int: d, array[int] of var int: r,
                                   var int: capacity, var bool: b) =
  let { var bool: on } in seapearl_cumulative_if(s, d, r, capacity, on) /\ seapearl_cumulative_truth(s, d, r, capacity, on, b);

predicate seapearl_disjunctive_half(array[int] of var int: s, array[int] of var int: d, array[int] of var bool: present,
                                    bool: strict, var bool: b) =
  let { var bool: on } in
  seapearl_disjunctive_if(s, d, present, strict, on) /\ seapearl_disjunctive_truth(s, d, present, strict, on, b);

% A rectangle without width may be anywhere.
predicate seapearl_diffn_if(array[int] of var int: x, array[int] of var int: y,
                            array[int] of var int: dx, array[int] of var int: dy, var bool: b) =
  seapearl_diffn(x, y, [seapearl_switch(b, width, 0) | width in dx], dy, false);

% The load of each bin, with one more on either side for the items that are in none.
function array[int] of var int: seapearl_loads(array[int] of var int: bin, array[int] of int: w, int: first, int: last)
    :: promise_total =
  let {
    array[first - 1..last + 1] of var 0..sum(w): load;
    constraint seapearl_bin_packing_load([seapearl_clamp(x, first - 1, last + 1) | x in bin], w, array1d(load), first - 1);
  } in load;

% The definitions, from which a full reification gets the other direction.

% The load is greatest at some start. A short horizon has fewer times than that.
predicate seapearl_fits(array[int] of var int: starts, array[int] of var int: lengths, array[int] of var int: demands,
                        var int: capacity) =
  let {
    array[int] of var int: s = array1d(starts);
    array[int] of var int: d = array1d(lengths);
    array[int] of var int: r = array1d(demands);
    array[int] of var int: times =
      if length(s) > 0 /\ seapearl_bounded(s) /\ ub_array(s) - lb_array(s) < length(s) then [t | t in lb_array(s)..ub_array(s)] else s endif;
  } in forall(t in times)(sum(i in index_set(s))(r[i] * (s[i] <= t /\ t < s[i] + d[i])) <= capacity);

predicate seapearl_in_turn(array[int] of var int: starts, array[int] of var int: lengths, array[int] of var bool: present, bool: strict) =
  let {
    array[int] of var int: s = array1d(starts);
    array[int] of var int: d = array1d(lengths);
    array[int] of var bool: counts = [present[i] /\ (strict \/ d[i] != 0) | i in index_set(s)];
  } in
  forall(x in d)(x >= 0) /\
  forall(i, j in index_set(s) where i < j)(counts[i] /\ counts[j] -> s[i] + d[i] <= s[j] \/ s[j] + d[j] <= s[i]);

predicate seapearl_apart(array[int] of var int: x, array[int] of var int: y,
                         array[int] of var int: dx, array[int] of var int: dy, int: i, int: j) =
  x[i] + dx[i] <= x[j] \/ x[j] + dx[j] <= x[i] \/ y[i] + dy[i] <= y[j] \/ y[j] + dy[j] <= y[i];
