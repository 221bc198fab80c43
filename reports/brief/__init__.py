"""The brief report, of about two printed pages, for a reader who does not use Parkbench."""
