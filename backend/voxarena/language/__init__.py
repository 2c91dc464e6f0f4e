"""Numbers, times, prices and phrases, as people say and write them."""
