"""What all chapters share: their types, the formatting of numbers and text, and the drawing of charts."""
