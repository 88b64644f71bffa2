"""Drawing that the pages share: charts, the table, controls, markup and words."""
