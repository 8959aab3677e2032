from swarmlab.ui import frame, search_page

with frame.page("Beetle"):
    search_page.show(
        "Beetle",
        methods=["bas", "bsas", "momentum", "bso"],
        opening={"landscape": "himmelblau", "step": 3.0, "eta": 0.95, "c": 2.0, "seed": 1},
    )
