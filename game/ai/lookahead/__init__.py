"""The admiral's search: thousands of rough playouts at once, and a model that judges them.

It works in whole numbers, so that every computer chooses alike.
"""
