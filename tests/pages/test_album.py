def test_the_album_names_what_was_reached_and_only_hints_at_the_rest(keeper, tama, prose):
    keeper.lives(1)
    keeper.works(50)
    text = prose("album", "--plain")
    assert "Forms: 4/14. Egg: reached. Bit: reached. Nibble: reached. Bytey: reached." in text
    assert text.count("Not reached yet:") == 10
    assert "Species met: 1/21. fox" in text
    assert "Unicorn" not in text + tama("album")
    assert "tama wear" in text


def test_keepsakes_have_their_date_or_their_progress(keeper, prose):
    keeper.works(100)
    text = prose("album", "--plain")
    assert "Glued eggshell: earned 2027-01-04." in text
    assert "Green ribbon: 0/10. Spend ten days together." in text


def test_far_goals_keep_their_hints_until_all_are_asked_for(keeper, prose):
    assert "Little house" in prose("album")
    assert "1,000 days" not in prose("album")
    assert "1,000 days" in prose("album", "--all")


def test_training_keepsakes_wait_for_fitness_data(keeper, prose):
    assert "workout" not in prose("album", "--plain")
    keeper.trains()
    assert "Two-gram dumbbell: 2/50." in prose("album", "--plain")


def test_a_keepsake_keeps_its_name_when_a_species_shares_its_id(keeper, prose):
    assert "Steady snail: " in prose("album", "--plain")
    keeper.lives(15)
    assert "Steady snail: earned" in prose("album", "--plain")
    assert "New keepsake: Steady snail." in prose("log", "--all")
    assert "Steady snail" in prose("room", "--plain")
