"""Tables, migrations and one repository for each kind of thing that people keep."""
