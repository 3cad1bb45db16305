id: archer
hp: 12  # a note
guard: archer
