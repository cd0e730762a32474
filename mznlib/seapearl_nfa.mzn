% Whether a nondeterministic automaton can be in each state after each number of symbols.
function array[int, int] of var bool: seapearl_reached(array[int] of var int: xs, array[int, int] of set of int: d, int: start)
    :: promise_total =
  let {
    set of int: States = index_set_1of2(d);
    array[States, States] of set of int: label =
      array2d(States, States, [{symbol | symbol in index_set_2of2(d) where q in d[p, symbol]} | p, q in States]);
    array[0..length(xs), States] of var bool: reached;
    constraint forall(q in States)(reached[0, q] = (q = start));
    constraint forall(i in 1..length(xs), q in States)(
      reached[i, q] <-> exists(p in States where label[p, q] != {})(reached[i - 1, p] /\ xs[i] in label[p, q])
    );
  } in reached;

predicate seapearl_may_accept(array[int] of var int: xs, array[int, int] of set of int: d, int: start, set of int: final) =
  let { array[int, int] of var bool: reached = seapearl_reached(array1d(xs), d, start) } in
  exists(q in final)(reached[length(xs), q]);
