% Whether (x, y) lies on the segment from (x0, y0) to (x1, y1).
predicate seapearl_on_segment(var float: x, var float: y, float: x0, float: y0, float: x1, float: y1) =
  min(x0, x1) <= x /\ x <= max(x0, x1) /\
  if x0 = x1 then min(y0, y1) <= y /\ y <= max(y0, y1) else y = y0 + (x - x0) * ((y1 - y0) / (x1 - x0)) endif;
