% A set variable becomes one Boolean for each value that it may hold.
%
% This stands in for the standard nosets.mzn, whose definitions cannot be overridden: it warns
% when universes differ, and in MiniZinc 2.6.4 it fails on an empty one.

%% Representation

% The Booleans of an unfixed set, indexed by value. MiniZinc's common subexpression
% elimination makes every call on one set return the same array.
function array[int] of var bool: seapearl_bits(var set of int: s) :: promise_total =
  let {
    set of int: universe = ub(s);
    set of int: span = if card(universe) = 0 then 1..0 else min(universe)..max(universe) endif;
    array[int] of var bool: bits =
      array1d(span, [if i in universe then seapearl_new_bit(s, i) else false endif | i in span]);
    constraint (s = seapearl_set_of(bits)) :: is_reverse_map;
  } in bits;

function var bool: seapearl_new_bit(var set of int: s, int: i) :: promise_total = let { var bool: bit } in bit;

% Rebuilds a set for output.
function var set of int: seapearl_set_of(array[int] of var bool: bits) :: output_only;
function set of int: seapearl_set_of(array[int] of bool: bits) :: promise_total =
  { i | i in index_set(bits) where bits[i] };

% MiniZinc calls this on each set variable, so that one in no constraint is replaced too.
predicate mzn_reverse_map_var(var set of int: s) =
  if is_fixed(s) then true else let { array[int] of var bool: bits = seapearl_bits(s) } in true endif;

% Whether s holds each of the values, in ascending order.
%
% MiniZinc 2.6.4 remembers a call's result by a weak reference, and crashes if it collects the
% result while reusing it. So a function must be no_cse if no declaration holds the array that it returns.
function array[int] of var bool: seapearl_holds(var set of int: s, set of int: values) :: promise_total :: no_cse =
  if is_fixed(s) then
    [i in fix(s) | i in values]
  else
    let { array[int] of var bool: bits = seapearl_bits(s) } in
    [if i in index_set(bits) then bits[i] else false endif | i in values]
  endif;

%% Membership and size

predicate seapearl_member(var int: x, var set of int: s) =
  if is_fixed(s) then
    x in fix(s)
  elseif is_fixed(x) then
    seapearl_holds(s, {fix(x)})[1]
  elseif card(ub(s)) = 0 then
    false
  else
    seapearl_bits(s)[x]
  endif;

predicate set_in(var int: x, var set of int: s) = seapearl_member(x, s);
predicate set_in_reif(var int: x, var set of int: s, var bool: b) = b <-> seapearl_member(x, s);

predicate set_card(var set of int: s, var int: x) =
  bool_lin_eq([1 | i in ub(s)], seapearl_holds(s, ub(s)), x);

%% Inclusion and equality

predicate seapearl_subset(var set of int: s, var set of int: t) =
  let {
    set of int: values = ub(s);
    array[int] of var bool: in_s = seapearl_holds(s, values);
    array[int] of var bool: in_t = seapearl_holds(t, values);
  } in forall(k in index_set(in_s))(in_s[k] -> in_t[k]);

predicate seapearl_equal(var set of int: s, var set of int: t) =
  let {
    set of int: values = ub(s) union ub(t);
    array[int] of var bool: in_s = seapearl_holds(s, values);
    array[int] of var bool: in_t = seapearl_holds(t, values);
  } in forall(k in index_set(in_s))(in_s[k] = in_t[k]);

predicate set_subset(var set of int: s, var set of int: t) = seapearl_subset(s, t);
predicate set_superset(var set of int: s, var set of int: t) = seapearl_subset(t, s);
predicate set_eq(var set of int: s, var set of int: t) = seapearl_equal(s, t);
predicate set_ne(var set of int: s, var set of int: t) = not seapearl_equal(s, t);

predicate set_subset_reif(var set of int: s, var set of int: t, var bool: b) = b <-> seapearl_subset(s, t);
predicate set_superset_reif(var set of int: s, var set of int: t, var bool: b) = b <-> seapearl_subset(t, s);
predicate set_eq_reif(var set of int: s, var set of int: t, var bool: b) = b <-> seapearl_equal(s, t);
predicate set_ne_reif(var set of int: s, var set of int: t, var bool: b) = b <-> not seapearl_equal(s, t);

%% Order: sets compare as their sorted lists, so {} < {1,2,3} < {1,3} < {2}.

% Element k says whether any of bits[k..] is true.
function array[int] of var bool: seapearl_any_from(array[int] of var bool: bits) :: promise_total =
  let {
    int: n = length(bits);
    array[1..n + 1] of var bool: any_from;
    constraint not any_from[n + 1];
    constraint forall(k in 1..n)(any_from[k] <-> (bits[k] \/ any_from[k + 1]));
  } in any_from;

% Element k says whether s < t when both are cut to their kth possible value and above.
% The set that alone holds a value comes first, unless the other's list has ended.
function array[int] of var bool: seapearl_less_from(var set of int: s, var set of int: t) :: promise_total =
  let {
    set of int: values = ub(s) union ub(t);
    int: n = card(values);
    array[int] of var bool: in_s = seapearl_holds(s, values);
    array[int] of var bool: in_t = seapearl_holds(t, values);
    array[int] of var bool: s_goes_on = seapearl_any_from(in_s);
    array[int] of var bool: t_goes_on = seapearl_any_from(in_t);
    array[1..n + 1] of var bool: less;
    constraint not less[n + 1];
    constraint forall(k in 1..n)(less[k] <-> (
      (in_s[k] = in_t[k] /\ less[k + 1]) \/
      (in_s[k] /\ not in_t[k] /\ t_goes_on[k + 1]) \/
      (in_t[k] /\ not s_goes_on[k])
    ));
  } in less;

predicate set_lt(var set of int: s, var set of int: t) = seapearl_less_from(s, t)[1];
predicate set_le(var set of int: s, var set of int: t) = not seapearl_less_from(t, s)[1];
predicate set_lt_reif(var set of int: s, var set of int: t, var bool: b) = b <-> seapearl_less_from(s, t)[1];
predicate set_le_reif(var set of int: s, var set of int: t, var bool: b) = b <-> not seapearl_less_from(t, s)[1];

%% Operations

% A new set over the values, holding those whose Boolean is true.
function var set of int: seapearl_select(set of int: values, array[int] of var bool: chosen) :: promise_total =
  if card(values) = 0 then
    {}
  else
    let {
      var set of values: s;
      array[int] of var bool: in_s = seapearl_holds(s, values);
      constraint forall(k in index_set(in_s))(in_s[k] = chosen[k]);
    } in s
  endif;

function var set of int: set_union(var set of int: s, var set of int: t) :: promise_total =
  let {
    set of int: values = ub(s) union ub(t);
    array[int] of var bool: in_s = seapearl_holds(s, values);
    array[int] of var bool: in_t = seapearl_holds(t, values);
  } in seapearl_select(values, [in_s[k] \/ in_t[k] | k in index_set(in_s)]);

function var set of int: set_intersect(var set of int: s, var set of int: t) :: promise_total =
  let {
    set of int: values = ub(s) intersect ub(t);
    array[int] of var bool: in_s = seapearl_holds(s, values);
    array[int] of var bool: in_t = seapearl_holds(t, values);
  } in seapearl_select(values, [in_s[k] /\ in_t[k] | k in index_set(in_s)]);

function var set of int: set_diff(var set of int: s, var set of int: t) :: promise_total =
  let {
    set of int: values = ub(s) diff lb(t);
    array[int] of var bool: in_s = seapearl_holds(s, values);
    array[int] of var bool: in_t = seapearl_holds(t, values);
  } in seapearl_select(values, [in_s[k] /\ not in_t[k] | k in index_set(in_s)]);

function var set of int: set_symdiff(var set of int: s, var set of int: t) :: promise_total =
  let {
    set of int: values = ub(s) union ub(t);
    array[int] of var bool: in_s = seapearl_holds(s, values);
    array[int] of var bool: in_t = seapearl_holds(t, values);
  } in seapearl_select(values, [in_s[k] xor in_t[k] | k in index_set(in_s)]);

predicate set_union(var set of int: s, var set of int: t, var set of int: r) = set_eq(r, set_union(s, t));
predicate set_intersect(var set of int: s, var set of int: t, var set of int: r) = set_eq(r, set_intersect(s, t));
predicate set_diff(var set of int: s, var set of int: t, var set of int: r) = set_eq(r, set_diff(s, t));
predicate set_symdiff(var set of int: s, var set of int: t, var set of int: r) = set_eq(r, set_symdiff(s, t));

%% Element

predicate seapearl_set_element(var int: idx, array[int] of var set of int: xs, var set of int: y) =
  idx in index_set(xs) /\
  forall(i in ub(y) union array_union([ub(x) | x in xs]))(
    seapearl_holds(y, {i})[1] = [seapearl_holds(x, {i})[1] | x in xs][idx]
  );

predicate array_var_set_element(var int: idx, array[int] of var set of int: xs, var set of int: y) =
  seapearl_set_element(idx, xs, y);

% On constant sets, array_var_set_element would come back here.
predicate array_set_element(var int: idx, array[int] of set of int: xs, var set of int: y) =
  seapearl_set_element(idx, xs, y);

%% Annotations

% Decides the sets in the order given: an indomain choice includes a value, an outdomain one excludes it.
function ann: seapearl_set_search(array[int] of var set of int: x, ann: choice, ann: explore) =
  let {
    bool: descending = choice = indomain_max \/ choice = outdomain_max;
    bool: excluding = choice = outdomain_min \/ choice = outdomain_max \/ choice = outdomain_median;
    bool: random = choice = indomain_random \/ choice = outdomain_random;
    ann: first = if random then indomain_random elseif excluding then indomain_min else indomain_max endif;
  } in seq_search([
    let { array[int] of var bool: in_s = seapearl_holds(s, ub(s)) } in
    bool_search(if descending then reverse(in_s) else in_s endif, input_order, first, explore)
  | s in x]);

% The select argument has no effect: the solver sees no sets to choose among.
% MiniZinc 2.6.4 needs the first form for [{}], and 2.10 the second for enums.
function ann: set_search(array[$X] of var set of int: x, ann: select, ann: choice, ann: explore) =
  seapearl_set_search(array1d(x), choice, explore);
function ann: set_search(array[int] of var set of $$E: x, ann: select, ann: choice, ann: explore) =
  seapearl_set_search(x, choice, explore);

function ann: warm_start(array[int] of var set of int: x, array[int] of set of int: v) =
  warm_start_array([
    let { var set of int: s = array1d(x)[k] } in
    warm_start(seapearl_holds(s, ub(s)), [i in array1d(v)[k] | i in ub(s)])
  | k in 1..min(length(x), length(v))]);
