from swarmlab.ui import compare_page, frame

with frame.page("Compare"):
    compare_page.show()
