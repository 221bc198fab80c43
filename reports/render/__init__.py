"""What every chapter is made of, and how it is drawn as text, tables and charts."""
